import { html, LitElement, nothing } from "lit";
import { property, state } from "lit/decorators.js";
import { causeOf, type Hass } from "./api";
import { ignoreDoubleClicks } from "./double-clicks";

/** A part of the panel that asks Home Assistant for things, and says so when that fails. */
export class Page extends LitElement {
  // It is replaced on every state change in the home, which is no reason to draw anew.
  @property({ attribute: false, hasChanged: (_, old) => old === undefined }) hass!: Hass;
  @state() protected problem = "";

  constructor() {
    super();
    ignoreDoubleClicks(this);
  }

  /** A failure is shown until somebody tries something else, even if what was under way then succeeds. */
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

/** Home Assistant's own toast, for news of a page that has been left. */
export function toast(message: string) {
  document
    .querySelector("home-assistant")
    ?.dispatchEvent(new CustomEvent("hass-notification", { detail: { message, duration: 10_000 } }));
}

/**
 * The card's script can run before Home Assistant's own, which replaces the registry of elements, so that is awaited.
 * The panel and the card share some elements.
 */
export function define(name: string, element: CustomElementConstructor) {
  const register = () => customElements.get(name) ?? customElements.define(name, element);
  if (customElements.get("home-assistant")) register();
  else void customElements.whenDefined("home-assistant").then(register);
}
