"""The units of measurement that Meanwhile knows."""

from typing import NamedTuple


class Unit(NamedTuple):
    """`device_class` is the one that the unit implies, or None if it measures nothing that people do.

    A number in this unit is `(number - zero) * factor` in watts, or in degrees Celsius.
    """

    device_class: str | None
    factor: float = 1.0
    zero: float = 0.0


UNITS = {
    "W": Unit("power"),
    "kW": Unit("power", 1e3),
    "mW": Unit("power", 1e-3),
    "A": Unit("power", 230.0),  # at mains voltage
    "mA": Unit("power", 0.23),
    "°C": Unit("temperature"),
    "°F": Unit("temperature", 1 / 1.8, 32),
    "lx": Unit("illuminance"),
    **dict.fromkeys(["L/min", "L/h", "L/s", "gal/min", "gal/h", "m³/h"], Unit("volume_flow_rate")),
    **dict.fromkeys(["kWh", "Wh", "V", "mV", "Hz", "dBm", "hPa", "mbar", "m³", "L"], Unit(None)),
    **dict.fromkeys(["s", "min", "h", "d", "MB", "GB", "Mbit/s"], Unit(None)),
    **dict.fromkeys(["MWh", "VA", "kVA", "var", "km", "mi", "km/h", "mph", "bar", "psi", "rpm", "gal"], Unit(None)),
}


def device_class_of(unit: str) -> str | None:
    return UNITS[unit].device_class if unit in UNITS else None


def is_irrelevant(unit: str) -> bool:
    """Whether the unit is that of a total, a voltage, a signal strength or the like."""
    return unit in UNITS and UNITS[unit].device_class is None


def is_power(unit: str) -> bool:
    return device_class_of(unit) == "power"


def to_standard(number: float, unit: str) -> float:
    """Convert power to watts and temperature to degrees Celsius. Other numbers stay as they are."""
    return (number - known.zero) * known.factor if (known := UNITS.get(unit)) else number
