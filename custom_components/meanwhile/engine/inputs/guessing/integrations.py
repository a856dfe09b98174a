"""What the entities of an integration are, for Home Assistant's own integrations and for well-known custom ones."""

_WEATHER = {
    *("sun", "met", "openweathermap", "accuweather", "buienradar", "waqi", "aemet", "metoffice", "meteo_france", "nws"),
    *("tomorrowio", "pirateweather", "weatherflow", "weatherflow_cloud", "environment_canada", "dwd_weather", "knmi"),
    *("airnow", "airly", "gios", "luftdaten", "purpleair", "smhi", "ipma", "imgw_pib", "pegel_online", "eafm"),
    *("forecast_solar", "solcast_solar", "co2signal"),
}
_COMPUTERS = {
    *("systemmonitor", "hassio", "hacs", "backup", "ping", "glances", "synology_dsm", "qnap", "proxmoxve", "nut"),
    *("apcupsd", "pi_hole", "adguard", "portainer", "uptime_kuma", "browser_mod", "fully_kiosk"),
    *("octoprint", "prusalink", "bambu_lab", "moonraker", "ipp", "brother"),
}
# These repeat, estimate or control other entities.
_DERIVED = {
    *("meanwhile", "group", "powercalc", "adaptive_lighting", "magic_areas", "area_occupancy", "thermal_comfort"),
    *("statistics", "history_stats", "utility_meter", "battery_notes", "presence_simulation"),
    *("spotify", "plex", "jellyfin", "emby"),
}
_CARS = {
    *("tesla_fleet", "teslemetry", "tessie", "tesla_custom", "bmw_connected_drive", "cardata", "renault", "volvo"),
    *("volvooncall", "subaru", "nissan_leaf", "starline", "audiconnect", "mbapi2020", "kia_uvo", "volkswagencarnet"),
    *("volkswagen_we_connect_id", "myskoda", "skodaconnect", "fordpass", "toyota", "polestar_api", "porscheconnect"),
    *("stellantis_vehicles", "mazda", "rivian", "smartcar"),
    *("wallbox", "easee", "zaptec", "ohme", "peblar", "openevse", "tesla_wall_connector", "keba"),
}
_PETS_AND_GARDEN = {
    *("tractive", "surepetcare", "litterrobot", "petkit", "petlibro", "plant", "fyta", "rachio", "rainbird"),
    *("rainmachine", "hydrawise", "opensprinkler", "gardena_bluetooth", "husqvarna_automower", "landroid_cloud"),
    *("iaqualink", "screenlogic", "ondilo_ico", "flipr"),
}
IRRELEVANT = _WEATHER | _COMPUTERS | _DERIVED | _CARS | _PETS_AND_GARDEN

COMPANION_APPS = {"mobile_app", "ios"}
ROOM_TRACKERS = {"mqtt_room", "bermuda"}
# A media player of these is a screen, or a box that plays on one.
TVS = {
    *(
        "webostv",
        "lg_netcast",
        "lg_tv_rs232",
        "samsungtv",
        "samsungtv_smart",
        "samsung_exlink",
        "braviatv",
        "philips_js",
    ),
    *("panasonic_viera", "aquostv", "xiaomi_tv", "hisense_tv", "epson", "pjlink", "androidtv", "androidtv_remote"),
    *("roku", "kodi", "apple_tv", "directv", "enigma2", "horizon", "mediaroom", "ziggo_mediabox_xl", "skyq", "dunehd"),
    *("kaleidescape", "panasonic_bluray", "channels", "ps4", "playstation_network", "xbox"),
}
SPEAKERS = {
    *("sonos", "heos", "denonavr", "onkyo", "yamaha", "yamaha_musiccast", "bluesound", "soundtouch", "squeezebox"),
    *("linkplay", "wiim", "lg_soundbar", "songpal"),
}
CAMERAS = {
    *("reolink", "ring", "unifiprotect", "frigate", "blink", "arlo", "aarlo", "eufy_security", "tapo_control", "onvif"),
    *("hikvision", "amcrest", "dahua", "axis", "doorbird", "ezviz", "imou", "foscam", "motioneye", "skybell"),
}
# Smart locks are fitted to outer doors.
LOCKS = {"august", "yale", "yalexs_ble", "nuki", "schlage", "tedee", "loqed"}
# The device's model says which appliance it is, and its switches are settings.
APPLIANCES = {
    *("home_connect", "home_connect_alt", "homeconnect_ws", "miele", "lg_thinq", "smartthinq_sensors", "whirlpool"),
    *("ge_home", "hon", "electrolux", "electrolux_status", "lamarzocco"),
}
THING_OF = {"oralb": "grooming", "laundrify": "laundry", "lamarzocco": "kettle", "fritzbox_callmonitor": "call"}
ELECTRICITY_METERS = {
    *("dsmr", "dsmr_reader", "p1_monitor", "youless", "tibber", "powerfox", "discovergy", "iometer", "edl21"),
    *("rainforest_eagle", "rainforest_raven", "efergy", "teleinfo", "iskra"),
}
WATER_METERS = {"flume", "flo", "phyn", "droplet", "watergate", "streamlabswater", "drop_connect", "homewizard"}
