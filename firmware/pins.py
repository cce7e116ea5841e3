"""The Pico's GPIO numbers, for both boards. Tests and wiring diagrams read them from here."""

# Both boards: S0 to S3 of every 4067 multiplexer, through a bus buffer.
ADDRESS = (2, 3, 4, 5)
# Both boards: joined to ground at power-on, it leaves the Pico at its prompt, with no watchdog.
MAINTENANCE = 22

# Pressure. Slot number = 12 x bank + address, counting row by row from A1.
CLOCKS = (6, 7, 8)
DATA = (10, 11, 12)
CELLS_PER_BANK = 12

# Infrared. Within a slot, sensor number = 16 x ADC + address, six to a row.
ROW_ENABLES = (6, 7, 8, 9, 10)  # Active low.
COLUMN = (11, 12, 13)
LAMP = 15
ADCS = (26, 27, 28)
