"""What an entity with no device class measures. The keys are Home Assistant's device classes."""

from ..vocabulary import Vocabulary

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
        "window": ("window, skylight, velux", "*fenster*", "fenêtre", "*raam, raamsensor", "ventana"),
        "door": (
            "door, contact, frontdoor, backdoor",
            "tür, türkontakt, türsensor, kontakt, *stür, *ntür, *rtür, *ktür, badtür, duschtür",
            "porte",
            "*deur, deursensor, deurcontact",
            "puerta, contacto",
        ),
        "vibration": ("vibration", "erschütterung", "secousse", "trilling", "vibración"),
    }
)
