"""Products and makes, as they appear in a device's model and in the names that integrations give."""

from ..vocabulary import Vocabulary

PRODUCTS = Vocabulary(
    {
        "radar": (
            "fp1, fp1e, fp2, fp300, lumi motion ac01, lumi sensor occupy, rtczcgq*, snzb 06*, zy m100*, zg 205*, "
            "ld24*, ld11*, msr, mtr, ep1, epl",
        ),
        "pir": (
            "rtcgq*, sml00*, snzb 03*, ms01, e1525, e1745, e2134, vallhorn, myggspray, ts0202, zg 204zl, 3rms*, "
            "ih012*, moszb*",
        ),
        "tv": (
            "oled*, qled, uhd, the frame, aft*, nexus player, streamer, set top, decoder, vu, dreambox, "
            "freebox player, xbox, playstation, ps4, ps5",
        ),
        "speaker": (
            "sonos, home pod, chromecast audio, nest mini, nest audio, nest hub, google home, home mini, cast group, "
            "echo, airport",
        ),
        "meter": ("p1, dsmr, slimmelezer, linky, tibber pulse, youless, powerfox, poweropti, amsreader, envoy",),
        # These measure single circuits and appliances too.
        "circuit_meter": ("3em*, *pro3em*, shellyem3, spem 003*, sense, iammeter, smappee",),
        "car": (
            "tesla, model y, bmw, audi, volvo, skoda, volkswagen, vw, kia, hyundai, ioniq, toyota, ford, mercedes, "
            "renault, nissan, peugeot, citroen, opel, polestar, porsche, mazda, cupra, subaru, honda, rivian, byd",
        ),
        "robot": ("robot, roborock, roomba, deebot, dreame, robovac, valetudo, saugroboter",),
        # A light on one of these shows the device's status.
        "gadget": ("esp32, esp8266, mmwave, presence, sensor, voice, satellite, apollo, gateway, hub, dongle",),
        # These names contain a keyword that says nothing about the entity.
        "misleading": (
            "lumi weather, eve energy, energy socket, energy meter, energy monitor, energy plug, window door is open, "
            "window door sensor, door window, door and window, tür fenster*, fenster türkontakt, porte fenêtre, "
            "deur raam*",
        ),
    }
)
