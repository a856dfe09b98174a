import re

from playwright.sync_api import expect

REMOVE_ENTITY = """(entity_id) =>
  document.querySelector("home-assistant").hass.callWS({ type: "config/entity_registry/remove", entity_id })"""


def test_a_new_user_gets_to_live_activities_by_accepting_the_defaults(home):
    page = home.page
    page.goto("/config/integrations/dashboard")
    page.get_by_role("button", name="Add integration").click()
    page.locator("dialog-add-integration input").first.fill("Meanwhile")
    page.locator("ha-integration-list-item").get_by_text("Meanwhile").click()
    home.see(re.compile(r"60 of your 1,5\d\d entities"))
    home.screenshot("found")
    page.get_by_role("button", name="Next").click()
    home.see("Sensed roughly")
    expect(page.get_by_role("row", name="Watching TV")).to_contain_text("min")
    home.screenshot("coverage")
    page.get_by_role("button", name="Submit").click()
    page.get_by_role("button", name="Finish").wait_for()
    home.screenshot("done")
    page.get_by_role("button", name="Finish").click()

    home.wait_for("the warm-up", lambda: home.state("cooking") == "idle")
    home.set({"binary_sensor.kitchen_motion": "on", "binary_sensor.fridge_door": "on", "sensor.hob_power": "1800"})
    home.wait_for("cooking", lambda: home.state("cooking") == "active")
    page.goto("/config/integrations/integration/meanwhile")
    home.see("Add a sure sign")
    home.screenshot("integration")
    for title, text in ("Roles of the inputs", "Dining room"), ("Longest pauses", "Watching TV"):
        page.get_by_role("button", name="Configure").click()
        page.get_by_text(title).click()
        expect(page.locator("dialog-data-entry-flow").get_by_text(text).first).to_be_visible()
        if title.startswith("Roles"):
            page.locator("dialog-data-entry-flow").get_by_text(text).first.click()
        home.screenshot(title)
        page.get_by_role("button", name="Submit").click()
        page.get_by_role("button", name="Finish").click()
    page.get_by_role("button", name="Add a sure sign").click()
    home.see("always means an activity")
    home.screenshot("sure sign")
    page.get_by_role("button", name="Close").click()
    page.locator("ha-config-entry-device-row").first.click()
    home.see("Active")
    home.screenshot("entities")
    assert len(list((home.folder / "blueprints/automation/meanwhile").iterdir())) == 4

    for entity_id in ("binary_sensor.bed", "sensor.hob_power"):
        page.evaluate(REMOVE_ENTITY, entity_id)
    page.goto("/config/repairs")
    page.get_by_text("Meanwhile has lost 2 of its inputs").click(timeout=90_000)
    home.see(re.compile(r"Bed.* no longer exists"))
    picker = page.locator("ha-entity-picker")
    expect(picker.get_by_text("Bed", exact=True)).to_be_visible()  # its state lingers here, and looks like a new sensor
    home.screenshot("lost input")
    page.get_by_role("button", name="Next").click()
    home.see(re.compile(r"Hob.* no longer exists"))
    expect(picker.get_by_text("Bed", exact=True)).to_have_count(0)
