"""The things that entities are named after."""

from ..vocabulary import Vocabulary

THINGS = Vocabulary(
    {
        # A desk lamp is no desk.
        "light": (
            "light, lighting, lamp, bulb, spot, downlight, spotlight, nightlight, backlight, led strip, led, "
            "light strip, chandelier, sconce, dimmer",
            "*licht, *lampe, *leuchte, *beleuchtung, lichterkette",
            "lumière, plafonnier, éclairage",
            "*lamp, *verlichting",
            "luz, luces, lámpara",
        ),
        "doorbell": (
            "door bell, ding, chime, visitor",
            "*klingel*, besucher",
            "sonnette, visiteur",
            "deurbel, bezoeker",
            "timbre, visitante",
        ),
        "front_door": (
            "front door, entrance door, entry door, main door, house door, apartment door, flat door, garage door, "
            "back door, side door, rear door, patio door, garden door, terrace door, porch door, yard door, deck door, "
            "outside door, exterior door, external door, outer door, front entry, back entry, side entry, porch entry, "
            "exterior entry, garage entry, garage entrance",
            "haustür*, wohnungstür*, *eingangstür*, vordertür*, garagentor*, garagentür*, hintertür*, seitentür*, "
            "terrassentür*, gartentür*, außentür*",
            "porte d entrée, porte dentrée, porte entrée, porte principale, porte de garage, porte du garage, "
            "porte arrière, porte de service, porte du jardin, porte jardin, porte terrasse",
            "voordeur*, garagedeur*, achterdeur*, zijdeur*, tuindeur*, buitendeur*, terrasdeur*",
            "puerta principal, puerta de entrada, puerta entrada, puerta de la calle, puerta de casa, puerta trasera, "
            "puerta lateral, puerta del patio, puerta del jardín, puerta del garaje, puerta garaje",
        ),
        "remote": (
            "tv remote, remote control use",
            "tv fernbedienung",
            "télécommande tv",
            "tv afstandsbediening",
            "mando tv",
        ),
        "grooming": (
            "tooth brush, oral b, sonicare, hair dryer, shaver, straightener",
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
            "washing machine, washer, dryer, drier, wash tower, wash combo, hamper, laundry basket",
            "waschmaschine*, *trockner, wäschekorb",
            "lave linge, machine à laver, sèche linge",
            "wasmachine*, wasdroger, droger, wasmand",
            "lavadora, secadora",
        ),
        "fan": (
            "hood, rangehood, extractor, exhaust, fan",
            "dunstabzug*, *abzugshaube, *lüfter, abluft, ventilator",
            "hotte, extracteur, vmc, ventilateur",
            "afzuig*, dampkap, *ventilator",
            "campana, ventilador",
        ),
        "kettle": (
            "kettle, coffee maker, coffee machine, coffee system, coffee, espresso machine, espresso, nespresso, "
            "keurig, senseo, moccamaster, quooker",
            "wasserkocher, kaffee*",
            "bouilloire, cafetière, machine à café",
            "waterkoker, koffie*",
            "hervidor, cafetera",
        ),
        "cooker": (
            "microwave, toaster, air fryer, fryer, rice cooker, slow cooker, pressure cooker, multi cooker, "
            "instant pot, crock pot, sous vide, thermomix, cook processor, blender",
            "mikrowelle*, *fritteuse, reiskocher",
            "micro onde, grille pain, friteuse",
            "magnetron*, broodrooster",
            "microondas, tostadora, freidora",
        ),
        "oven": ("oven", "*backofen*, ofen, dampfgarer", "four", "*oven", "horno"),
        "hob": (
            "hob, stove, stovetop, cook top, cooker, burner, induction, range",
            "herd, herdplatte, *kochfeld, kochplatte",
            "plaque, cuisinière, table de cuisson",
            "kookplaat, fornuis, inductie*",
            "vitrocerámica, vitro, placa, fogón, inducción",
        ),
        "fridge": (
            "fridge, refrigerator, freezer, chiller, wine cooler",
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
            "cupboard, cabinet, drawer, container, larder",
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
        "bed": ("bed, mattress, sleep mat, crib, cot", "*bett, matratze", "lit, matelas", "matras", "cama, colchón"),
        "tv": (
            "tv, television, projector, chromecast, roku, shield, kodi, fire stick, bravia, apple tv, google tv, "
            "android tv, fire tv, smart tv, webos, set top box, streaming box, streaming stick, sky q, tivo, mi box",
            "fernseher, beamer, magenta tv",
            "télé, télévision, vidéoprojecteur",
            "televisie",
            "tele, televisor, proyector",
        ),
        "call": (
            "call monitor, call, telephone, phone state, in meeting",
            "anruf*, telefonat, telefonstatus",
            "appel, état du téléphone",
            "gesprek, oproep, telefoonstatus",
            "llamada",
        ),
        "computer": (
            "computer, pc, laptop, notebook, desktop, macbook*, imac*, mac mini, mac studio, mac, thinkpad, "
            "workstation, desk, monitor",
            "rechner, schreibtisch, bildschirm",
            "ordinateur, ordi",
            "beeldscherm",
            "ordenador, computadora, portátil, escritorio",
        ),
        "vacuum": ("vacuum, hoover", "staubsauger", "aspirateur", "stofzuiger", "aspiradora"),
    }
)
