"""The OLED, buttons, lamps and buzzer."""
