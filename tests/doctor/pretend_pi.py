"""The kernel's files, as a healthy Pi has them."""

ALARM = "sys/class/hwmon/hwmon1/in0_lcrit_alarm"
HEAT = "sys/class/thermal/thermal_zone0/temp"
BUS_SPEED = "sys/bus/i2c/devices/i2c-1/of_node/clock-frequency"
MODEL = "proc/device-tree/model"
SYNCHRONISED = "run/systemd/timesync/synchronized"


def healthy_pi(root):
    files = {
        MODEL: b"Raspberry Pi 5 Model B Rev 1.0\0",
        "sys/class/hwmon/hwmon0/name": b"cpu_thermal\n",
        "sys/class/hwmon/hwmon1/name": b"rpi_volt\n",
        ALARM: b"0\n",
        HEAT: b"52300\n",
        BUS_SPEED: (400_000).to_bytes(4, "big"),
        SYNCHRONISED: b"",
    }
    for name, content in files.items():
        (root / name).parent.mkdir(parents=True, exist_ok=True)
        (root / name).write_bytes(content)
    return root
