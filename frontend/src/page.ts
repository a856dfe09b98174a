import { html, LitElement, nothing } from "lit";
import { property, state } from "lit/decorators.js";
import { causeOf, type Hass } from "./api";
import { ignoreDoubleClicks } from "./double-clicks";

/** A part of the panel that sends commands and shows their errors. */
export class Page extends LitElement {
  // `hass` is replaced on every state change in the home, which needs no new render.
  @property({ attribute: false, hasChanged: (_, old) => old === undefined }) hass!: Hass;
  @state() protected problem = "";

  constructor() {
    super();
    ignoreDoubleClicks(this);
  }

  /** Runs `work` and returns whether it succeeded. An error stays until the next attempt starts. */
  protected async attempt(work: () => Promise<unknown>): Promise<boolean> {
    this.problem = "";
    try {
      await work();
      return true;
    } catch (error) {
      this.problem = causeOf(error);
      return false;
    }
  }

  protected renderProblem() {
    return this.problem ? html`<p role="alert">That did not work: ${this.problem}.</p>` : nothing;
  }
}

/** Shows Home Assistant's own toast, for a message about a page that is no longer open. */
export function toast(message: string) {
  document
    .querySelector("home-assistant")
    ?.dispatchEvent(new CustomEvent("hass-notification", { detail: { message, duration: 10_000 } }));
}

/**
 * Registers a custom element, unless the panel's or the card's script already has.
 * It waits for Home Assistant's own script, which can run after the card's and replaces the element registry.
 */
export function define(name: string, element: CustomElementConstructor) {
  const register = () => customElements.get(name) ?? customElements.define(name, element);
  if (customElements.get("home-assistant")) register();
  else void customElements.whenDefined("home-assistant").then(register);
}
