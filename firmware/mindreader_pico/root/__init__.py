"""Files bound for the Pico's root folder: boot.py, main.py, and the three modules that Adafruit's neopixel imports."""
