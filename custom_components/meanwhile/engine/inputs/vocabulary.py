"""Keywords for things, measurements and rooms: in English, German, French, Dutch and Spanish, in that order.

A star stands for the rest of a compound word. In each table the first match wins, so specific keywords come first.
"""

import re
from collections.abc import Mapping, Sequence
from functools import lru_cache
from unicodedata import normalize

from slugify import slugify


@lru_cache(4096)
def normalize_name(text: str) -> str:
    """Lower case and without accents, so that Küche, Kueche and an entity id's kuche are one word."""
    # Accents are stripped first, because slugify would load 3 MiB of tables for them.
    bare = re.sub("[\u0300-\u036f]", "", normalize("NFKD", text.casefold()))
    return re.sub(r"(?<=[aou])e", "", slugify(bare, separator=" "))


class Vocabulary:
    def __init__(self, words: Mapping[str, Sequence[str]]) -> None:
        self.words = words
        self._patterns = {key: _pattern(", ".join(languages)) for key, languages in words.items()}

    def find(self, text: str) -> str | None:
        """The first key with a keyword in the text."""
        return next((key for key, pattern in self._patterns.items() if pattern.search(normalize_name(text))), None)

    def has(self, key: str, text: str) -> bool:
        return bool(self._patterns[key].search(normalize_name(text)))

    def without(self, key: str, text: str) -> str:
        return self._patterns[key].sub("", normalize_name(text))


def _pattern(phrases: str) -> re.Pattern[str]:
    choices = (r"\w*".join(map(normalize_name, phrase.split("*"))).replace(" ", " ?") for phrase in phrases.split(", "))
    return re.compile(rf"\b(?:{'|'.join(choices)})s?\d*\b")


THINGS = Vocabulary(
    {
        # A desk lamp is no desk.
        "light": (
            "light, lamp, bulb, spot, downlight",
            "*licht, *lampe, *leuchte",
            "lumière, plafonnier, éclairage",
            "*lamp, *verlichting",
            "luz, luces, lámpara",
        ),
        "doorbell": ("doorbell, door bell, ding, chime", "*klingel*", "sonnette", "deurbel", "timbre"),
        "front_door": (
            "front door, entrance door, entry door, main door, house door, apartment door, flat door, garage door",
            "haustür*, wohnungstür*, *eingangstür*, vordertür*, garagentor*",
            "porte d entrée, porte dentrée, porte entrée, porte principale, porte de garage, porte du garage",
            "voordeur*, garagedeur*",
            "puerta principal, puerta de entrada, puerta entrada, puerta de la calle, puerta de casa",
        ),
        "remote": (
            "tv remote, remote control use",
            "tv fernbedienung",
            "télécommande tv",
            "tv afstandsbediening",
            "mando tv",
        ),
        "grooming": (
            "toothbrush, hair dryer, shaver, straightener",
            "*zahnbürste, föhn, haartrockner, rasierer",
            "brosse à dents, sèche cheveux, rasoir",
            "tandenborstel, haardroger, scheerapparaat",
            "cepillo de dientes, secador, afeitadora",
        ),
        "dishwasher": (
            "dish washer",
            "geschirrspül*, spülmaschine*",
            "lave vaisselle",
            "vaatwas*, afwasmachine*",
            "lavavajillas, lavaplatos",
        ),
        "laundry": (
            "washing machine, washer, dryer, hamper, laundry basket",
            "waschmaschine*, *trockner, wäschekorb",
            "lave linge, machine à laver, sèche linge",
            "wasmachine*, wasdroger, droger, wasmand",
            "lavadora, secadora",
        ),
        "fan": (
            "hood, extractor, exhaust, fan",
            "dunstabzug*, *lüfter, abluft",
            "hotte, extracteur, vmc",
            "afzuig*, dampkap",
            "campana",
        ),
        "kettle": (
            "kettle, coffee maker, coffee machine, coffeemaker, espresso, nespresso",
            "wasserkocher, kaffee*",
            "bouilloire, cafetière, machine à café",
            "waterkoker, koffie*",
            "hervidor, cafetera",
        ),
        "cooker": (
            "microwave, toaster, oven, air fryer, rice cooker, slow cooker, instant pot, thermomix, blender",
            "mikrowelle*, backofen*, ofen, *fritteuse",
            "micro onde, grille pain, four, friteuse",
            "magnetron*, broodrooster, *oven",
            "microondas, tostadora, horno, freidora",
        ),
        "hob": (
            "hob, stove, stovetop, cook top, cooker, burner, induction, gas range",
            "herd, herdplatte, *kochfeld, kochplatte",
            "plaque, cuisinière, table de cuisson",
            "kookplaat, fornuis, inductie*",
            "vitrocerámica, vitro, placa, fogón, inducción",
        ),
        "fridge": (
            "fridge, refrigerator, freezer",
            "kühlschrank*, gefrier*, tiefkühl*",
            "frigo, réfrigérateur, congélateur",
            "koelkast*, vriezer, diepvries*",
            "nevera, frigorífico, refrigerador, congelador",
        ),
        "wardrobe": (
            "wardrobe, dresser, closet",
            "kleiderschrank*, kommode",
            "penderie, garde robe, commode",
            "kledingkast*, kleerkast*",
            "ropero, cómoda",
        ),
        "cupboard": (
            "cupboard, cabinet, drawer, container",
            "*schrank, *schranktür, *schublade",
            "placard, tiroir, armoire",
            "*kast, *kastje, *kastdeur, lade, besteklade, keukenlade",
            "armario, cajón, alacena",
        ),
        "shower": (
            "shower, bathtub, bath tub",
            "dusche, duschtür, duschkabine, badewanne",
            "douche, baignoire",
            "douchedeur, badkuip",
            "ducha, bañera",
        ),
        "flush": ("flush, cistern", "*spülung, spülkasten", "chasse", "doorspoel*, spoeling", "cisterna"),
        "toilet": ("toilet, wc, loo", "toilette, klo", "toilettes", "toiletbril", "inodoro, váter, retrete"),
        "water": (
            "water meter, water flow, water usage",
            "wasserzähler, wasseruhr",
            "compteur d eau, débit d eau",
            "watermeter",
            "contador de agua",
        ),
        "tap": (
            "tap, faucet, sink, basin",
            "wasserhahn, waschbecken, spüle",
            "robinet, évier, lavabo",
            "kraan, wastafel, gootsteen",
            "grifo, fregadero",
        ),
        "sofa": (
            "sofa, couch, settee, armchair, recliner",
            "*sessel, schlafsofa",
            "canapé, fauteuil",
            "bank, zetel",
            "sillón",
        ),
        "chair": (
            "chair, seat, stool, dining table",
            "*stuhl, esstisch",
            "chaise, siège",
            "*stoel, eettafel",
            "silla, asiento",
        ),
        "bed": ("bed, mattress, sleep mat", "*bett, matratze", "lit, matelas", "matras", "cama, colchón"),
        "tv": (
            "tv, television, projector, chromecast, roku, shield, kodi, firestick, bravia",
            "fernseher, beamer",
            "télé, télévision, vidéoprojecteur",
            "televisie",
            "tele, televisor, proyector",
        ),
        "computer": (
            "computer, pc, laptop, macbook, imac, workstation, desk, monitor",
            "rechner, schreibtisch, bildschirm",
            "ordinateur, ordi",
            "beeldscherm",
            "ordenador, computadora, portátil, escritorio",
        ),
        "call": (
            "call, telephone, phone state, in meeting",
            "anruf*, telefonat, telefonstatus",
            "appel, état du téléphone",
            "gesprek, oproep, telefoonstatus",
            "llamada",
        ),
        "vacuum": ("vacuum, hoover", "staubsauger", "aspirateur", "stofzuiger", "aspiradora"),
    }
)

# The keys are Home Assistant's device classes.
MEASURES = Vocabulary(
    {
        "humidity": ("humidity", "*feuchtigkeit, *feuchte", "humidité", "*vochtigheid", "humedad"),
        "temperature": ("temperature, temp", "*temperatur", "température", "*temperatuur", "temperatura"),
        "illuminance": (
            "illuminance, lux, light level",
            "helligkeit, beleuchtungsstärke",
            "luminosité, éclairement",
            "lichtsterkte, verlichtingssterkte",
            "iluminancia",
        ),
        "carbon_dioxide": (
            "co2, carbon dioxide",
            "kohlendioxid",
            "dioxyde de carbone",
            "kooldioxide",
            "dióxido de carbono",
        ),
        "pm25": ("pm25, pm2 5, voc, tvoc", "feinstaub", "particules", "fijnstof", "partículas"),
        "power": ("power, watt, current consumption", "*leistung", "puissance", "*vermogen", "potencia"),
        "motion": ("motion, pir, movement", "*bewegung*", "mouvement", "*beweging*", "movimiento"),
        "occupancy": (
            "occupancy, occupied, presence, mmwave, radar",
            "*präsenz*, anwesenheit, belegung, belegt",
            "occupation",
            "aanwezigheid*, bezetting, bezet",
            "presencia, ocupación",
        ),
        "window": ("window", "*fenster*", "fenêtre", "*raam, raamsensor", "ventana"),
        "door": (
            "door, contact",
            "tür, türkontakt, türsensor, kontakt, *stür, *ntür, *rtür, *ktür, badtür, duschtür",
            "porte",
            "*deur, deursensor, deurcontact",
            "puerta, contacto",
        ),
        "vibration": ("vibration", "erschütterung", "secousse", "trilling", "vibración"),
    }
)

ROOMS = Vocabulary(
    {
        "kitchen": (
            "kitchen, kitchenette, pantry",
            "küche, wohnküche, küchen*, speisekammer",
            "cuisine",
            "keuken*",
            "cocina, despensa",
        ),
        "bathroom": (
            "bath room, shower room, en suite, bath, washroom",
            "bad, badezimmer*, gästebad, duschbad, badtür",
            "salle de bain, salle d eau, salle deau, sdb",
            "badkamer*",
            "baño",
        ),
        "toilet": (
            "toilet, wc, restroom, loo, powder room, lavatory",
            "toilette, klo, gästeklo",
            "toilettes",
            "toiletdeur",
            "aseo",
        ),
        "bedroom": (
            "bed room, nursery, guest room, kids room",
            "*schlafzimmer*, kinderzimmer*, gästezimmer*",
            "chambre",
            "*slaapkamer*, kinderkamer, logeerkamer",
            "dormitorio, habitación, recámara",
        ),
        "living_room": (
            "living room, living, lounge, den, family room, sitting room, tv room, media room",
            "wohnzimmer*, stube",
            "salon, séjour",
            "woonkamer*, huiskamer*",
            "sala de estar, sala",
        ),
        "dining_room": ("dining room, dining", "esszimmer*", "salle à manger", "eetkamer*", "comedor"),
        "office": (
            "office, study",
            "büro, arbeitszimmer*",
            "bureau",
            "kantoor, werkkamer*, studeerkamer*",
            "despacho, oficina, estudio",
        ),
        "hallway": (
            "hall, hallway, corridor, entrance, entry, entryway, landing, stair, staircase, foyer, mud room",
            "*flur, diele, eingang, treppe*, gang",
            "couloir, entrée, palier, escalier",
            "hal, overloop, trap",
            "pasillo, entrada, recibidor, escalera, vestíbulo",
        ),
        "utility": (
            "utility, laundry, garage, basement, cellar",
            "*keller, waschküche, waschraum, hauswirtschaft*, hwr",
            "buanderie, cellier, sous sol, cave",
            "bijkeuken, wasruimte, washok, kelder, berging",
            "lavadero, garaje, sótano",
        ),
        "outside": (
            "garden, outside, outdoor, porch, patio, balcony, yard, backyard, driveway, terrace",
            "garten, außen*, draußen, balkon, terrasse, einfahrt",
            "jardin, extérieur, balcon",
            "*tuin, buiten*, terras, oprit",
            "exterior, terraza",
        ),
    }
)

HINTS = Vocabulary(
    {
        # About a device or the weather, and not about people.
        "irrelevant": (
            "battery, rssi, signal, link quality, lqi, energy, voltage, frequency, power factor, firmware, update, "
            "uptime, last seen, tamper, child lock, indicator, status led, backlight, leak, flood, smoke, forecast, "
            "weather, rain, cpu, memory, disk, daily, today, yesterday, monthly, total, cost, price, connectivity, "
            "overheating, overload, mailbox, car, tesla, trunk, plant, soil, aquarium, printer, server, nas, router",
            "batterie*, akku*, energie*, spannung, kindersicherung, wasserleck*, leck*, rauch*, wetter*, heute, "
            "gestern, kosten, briefkasten, kofferraum, pflanze*, drucker",
            "pile, tension, sécurité enfant, fuite, fumée, météo, boîte aux lettres, voiture, plante, imprimante",
            "batterij*, spanning, kinderslot, *lekkage*, waterlek*, rook*, weer, vandaag, brievenbus",
            "batería, energía, voltaje, bloqueo infantil, fuga, humo, clima, buzón, coche, impresora",
        ),
        # Whether a device is running, as opposed to one of its many settings.
        "state": (
            "state, status, running, active, in use, operation, power, on",
            "*zustand, *status, läuft, aktiv, betrieb",
            "état, statut, en marche, actif",
            "actief, in gebruik",
            "estado, en marcha, activo",
        ),
        "plug": ("plug, socket, outlet", "*steckdose", "prise", "*stekker, stopcontact", "enchufe"),
        "phone": (
            "phone, iphone, pixel, galaxy, oneplus, mobile",
            "handy, telefon",
            "téléphone, portable",
            "telefoon, mobiel",
            "móvil, teléfono, celular",
        ),
        "soundbar": (
            "sound bar, speaker, receiver, sonos, homepod",
            "lautsprecher",
            "barre de son, enceinte",
            "luidspreker",
            "barra de sonido, altavoz",
        ),
        "hood": ("hood", "dunstabzug*", "hotte", "afzuigkap, dampkap", "campana"),
        # These contain a thing's keyword, but mean something else.
        "lookalike": (
            "bed room, shower room, tv room, laundry room, computer room, clamp, power monitor, baby monitor",
            "tv zimmer",
            "salle tv",
            "tv kamer, boven",
            "sala de tv",
        ),
    }
)
