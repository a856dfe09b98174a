"""Words that tell one kind of device from another."""

from ..vocabulary import Vocabulary

HINTS = Vocabulary(
    {
        "plug": ("plug, socket, outlet, power strip", "*steckdose", "prise", "*stekker, stopcontact", "enchufe"),
        "phone": (
            "phone, smartphone, iphone, pixel, galaxy, oneplus, moto, xperia, redmi, fairphone, mobile, watch",
            "handy, telefon",
            "téléphone, portable, montre",
            "telefoon, mobiel, horloge",
            "móvil, teléfono, celular, reloj",
        ),
        "tablet": (
            "tablet, fire hd, kf*wi, ipad*, tab, kiosk, wall panel",
            "*tablet",
            "tablette",
            "wandpaneel",
            "tableta",
        ),
        "speaker": (
            "sound bar, speaker, receiver, avr, amplifier",
            "lautsprecher, verstärker",
            "barre de son, enceinte, ampli",
            "luidspreker, versterker",
            "barra de sonido, altavoz",
        ),
        "hood": ("hood, rangehood", "dunstabzug*, *abzugshaube", "hotte", "afzuigkap, dampkap", "campana"),
        "camera": ("camera, cam, cctv, nvr, bullet, turret, ptz", "*kamera", "caméra", "*camera", "cámara"),
        "person": ("person, people, human", "personen", "personne", "persoon", "persona"),
        "pir": ("motion, pir, movement, moving, under bed", "*bewegung*", "mouvement", "*beweging*", "movimiento"),
        "radar": ("presence, mmwave, radar, still", "*präsenz*, anwesenheit", "présence", "aanwezigheid*", "presencia"),
        "water": (
            "water, watermeter, mains",
            "wasser*, kaltwasser*",
            "eau",
            "water*, drinkwater*",
            "agua",
        ),
        # The whole house's power, whichever device reports it.
        "house": (
            "mains, grid, whole house, whole home, house power, home power, house consumption, home consumption, "
            "house load, home load, household, house total, home total, total usage, total consumption, "
            "net consumption, site power, main panel, main meter",
            "hausverbrauch, netzbezug, netzleistung, gesamtverbrauch, hausanschluss",
            "réseau, consommation maison, consommation totale",
            "huisverbruik, netverbruik, totaal verbruik",
            "consumo casa, consumo total, consumo de red",
        ),
        "meter": (
            "smart meter, electricity meter, electric meter, utility meter, electricity",
            "stromzähler, hauptzähler",
            "compteur électrique",
            "slimme meter, elektriciteitsmeter, elektriciteit",
            "contador eléctrico, contador de luz",
        ),
        "consumption": (
            "consumption, consumed, usage, load, house, home",
            "*verbrauch",
            "consommation",
            "*verbruik",
            "consumo",
        ),
        "phase": (
            "phase, l1, l2, l3, leg, channel a, channel b, channel c, mains a, mains b, mains c, balance",
            "phasen*",
            "phase",
            "fase",
            "fase",
        ),
        # Whether a device is running, as opposed to one of its many settings.
        "state": (
            "state, status, open, opening, running, run, active, in use, operation, operating, machine, current, "
            "power, on, is, wash, cycle, job, brewing, brew, heat, heating, plate, occupied, detected, pressed, ring, "
            "ringing, button",
            "*zustand, *status, läuft, aktiv, betrieb, an",
            "état, statut, en marche, actif, fonctionnement",
            "actief, in gebruik, aan, draait",
            "estado, en marcha, activo, funcionamiento",
        ),
        # These tell a thing from its like, and say nothing of what is measured.
        "qualifier": (
            "for location, with extraction, left, right, upper, lower, top, bottom, front, rear, main, master, guest, "
            "hot, cold, upstairs, downstairs, second, cavity, side, ceiling, smart, sensor, switch, relay, plug, "
            "socket, outlet, pro, air, mini, max, plus, series",
            "links, rechts, oben, unten, schalter, *steckdose",
            "gauche, droite, de, du, la, prise",
            "boven, beneden, schakelaar, *stekker",
            "izquierda, derecha, del, enchufe",
        ),
        # These contain a thing's keyword, but mean something else.
        "lookalike": (
            "echo spot, clamp, visitor room, bed room, shower room, tv room, laundry room, computer room, "
            "water closet, coffee table, power bank, power monitor, energy monitor, baby monitor, quality monitor, "
            "air monitor, co2 monitor, towel dryer, towel drier, filament dryer, shoe dryer, air washer, "
            "pressure washer, range extender, detection range, in range, of range, light sensor, light level, "
            "fan heater",
            "tv zimmer, handtuchtrockner, lufttrockner, bautrockner, heizlüfter, kaminofen, pelletofen",
            "salle tv",
            "tv kamer, boven",
            "sala de tv",
        ),
    }
)
