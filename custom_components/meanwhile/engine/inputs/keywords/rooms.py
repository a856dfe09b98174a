"""The kinds of area."""

from ..vocabulary import Vocabulary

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
            "toilet, wc, water closet, cloakroom, restroom, loo, powder room, lavatory",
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
            "garden, outside, outdoor, porch, patio, balcony, yard, backyard, driveway, terrace, deck, lawn, carport, "
            "shed, greenhouse, pool, frontyard, street",
            "garten, außen*, draußen, balkon, terrasse, einfahrt, hof, gartenhaus, schuppen, vorgarten",
            "jardin, extérieur, balcon",
            "*tuin, buiten*, terras, oprit, schuur",
            "exterior, terraza",
        ),
    }
)
