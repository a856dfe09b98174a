from homeassistant.config_entries import ConfigFlow


class BigHomeFlow(ConfigFlow, domain="big_home"):
    async def async_step_user(self, user_input=None):
        return self.async_create_entry(title="Big home", data={})
