"""Words for what says nothing about the people in the home."""

from ..vocabulary import Vocabulary

EXCLUSIONS = Vocabulary(
    {
        # Only a car has these, so they give away the other entities of its device.
        "car_part": (
            "window heating, climatisation, odometer, mileage, tyre, tire, fuel level, trunk, frunk, bonnet, tailgate, "
            "sunroof, parking brake, driver door, passenger door, charge port",
            "kilometerstand, reifendruck*, kofferraum, motorhaube",
            "kilométrage, pneu, capot",
            "bandenspanning, kofferbak, motorkap",
            "kilometraje, maletero",
        ),
        "foreign": (
            "car, vehicle, bicycle, motorcycle, driver, passenger, door front left, door front right, door rear left, "
            "door rear right, front left door, front right door, rear left door, rear right door, cat, dog, pet, "
            "animal, bird, collar, litter, feeder, coop, aquarium, terrarium, plant, flower, mi flora, soil, spotify, "
            "adaptive lighting, automatic backup, mower, sprinkler, irrigation, mailbox, letterbox, package, printer, "
            "server, nas, router, access point, cpu, gpu, processor",
            "fahrzeug, katze*, hund, hunde*, pflanze*, gieß*, bodenfeucht*, bewässerung*, *mäher, mähroboter, "
            "briefkasten, drucker",
            "voiture, véhicule, chien, chatière, plante, arrosage, tondeuse, boîte aux lettres, imprimante",
            "voertuig, kat, kattenluik, hond, *maaier, brievenbus",
            "coche, vehículo, gato, perro, riego, buzón, impresora",
        ),
        # These run by themselves.
        "machine": (
            "backup load, supply temperature, return temperature, flow temperature, photovoltaic, heat pump, boiler, "
            "furnace, hvac, central heating, heating circuit, water heater, compressor, condenser, pump, ventilation, "
            "supply air, extract air, exhaust air, air flow, gas, river, gauge, pool, solar, pv, inverter, battery, "
            "ups, wall box, evse, ev, car charger, charge point",
            "wärmepumpe*, heizkreis*, vorlauf*, rücklauf*, *pumpe, lüftung*, wechselrichter, batterie*, akku*, pegel",
            "pompe, chaudière, chauffe eau, onduleur, solaire, piscine",
            "warmtepomp*, cv, ketel, wtw, omvormer, zonnepanelen, batterij*, laadpaal",
            "bomba, caldera, aerotermia, inversor, batería, piscina",
        ),
        "export": (
            "production, produced, generation, export, exported, returned, feed in, to grid, back feed, surplus",
            "*einspeisung, *erzeugung, überschuss",
            "injection",
            "teruglevering, *productie, opwek",
            "producción, excedente",
        ),
        "weather": ("weather, rain, wind", "wetter*, regen", "météo, pluie", "weer, weerstation", "clima, lluvia"),
        # Of the right class, but no reading of the present.
        "derived": (
            "forecast, daily, today, yesterday, weekly, monthly, yearly, average, avg, mean, maximum, minimum, "
            "max power, min power, max current, max temperature, min temperature, peak, limit, rated, "
            "target temperature, target humidity, target power, set point, threshold, offset, calibration, apparent, "
            "reactive, power factor, dew point, feels like, heat index, absolute, device temperature, "
            "internal temperature, chip temperature, core temperature, is closed, position",
            "heute, gestern, durchschnitt*, soll*, taupunkt, scheinleistung, blindleistung, gerätetemperatur",
            "aujourd hui, moyenne, consigne, point de rosée",
            "vandaag, gemiddeld*, dauwpunt",
            "hoy, promedio, punto de rocío",
        ),
        # About the device itself. A device class outranks these, since products are named after them too.
        "diagnostic": (
            "battery, rssi, signal, link quality, lqi, energy, voltage, frequency, firmware, update, uptime, "
            "last seen, tamper, leak, flooding, flood sensor, smoke, memory, disk, total, cost, price, connectivity, "
            "connected, online, overheating, overload, error, fault, problem, jammed, alarm, notification, alert, "
            "volume, channel, source, count, counter, missed, deflection, remaining, duration, timeout, delay, "
            "sensitivity, enabled, enable, disable, disabled, automation, override, timer, schedule",
            "batterie*, akku*, energie*, spannung, wasserleck*, leck*, rauch*, kosten, lautstärke, verpasste*",
            "pile, tension, fuite, fumée",
            "batterij*, spanning, *lekkage*, waterlek*, rook*, gemiste",
            "batería, energía, voltaje, fuga, humo",
        ),
        # A device's own small lights and locks.
        "indicator": (
            "interior illumination, indicator, status led, status light, led ring, light ring, ring light, "
            "display backlight, screen, ir led, infrared, child lock, key lock, lock remote, keypad",
            "innenbeleuchtung, kindersicherung, statusleuchte, tastensperre",
            "sécurité enfant, voyant",
            "kinderslot, statuslampje",
            "bloqueo infantil, indicador",
        ),
    }
)
