// What the scripts may take for granted about Podium's pages.

declare var tapGuard: { around(change: () => unknown, options?: { isAnswer?: boolean }): Promise<void> };
declare const htmx: { swap(target: Element, html: string, how: object, options: object): void };
declare function SwaggerUIBundle(options: object): void;

// As tournaments/live/ sends them.
interface Place { key: string; round: string; table: number | null; seat: number; names: string[]; sides: string[]; bye: boolean }
interface Banner { id: number; text: string; time: string; secondsLeft: number }
interface News { revision: number; spread: number; place?: Place; banner?: Banner | null; bannerOnly?: boolean }

interface HTMLElementEventMap {
  placed: CustomEvent<News>;
  banner: CustomEvent<News>;
}
interface DocumentEventMap {
  sent: CustomEvent<{ values: URLSearchParams; answer: Promise<{ errors: Element[] }> }>;
}

// The scripts look only for HTML elements, where TypeScript's own declarations allow for SVG and windows too.
type Found<Selector> = Selector extends keyof HTMLElementTagNameMap ? HTMLElementTagNameMap[Selector] : HTMLElement;
interface ParentNode {
  querySelector<Selector extends string>(selector: Selector): Found<Selector>;
  querySelectorAll<Selector extends string>(selector: Selector): NodeListOf<Found<Selector>>;
}
interface Element {
  closest<Selector extends string>(selector: Selector): Found<Selector>;
}
interface Document {
  addEventListener<Name extends keyof DocumentEventMap>(
    name: Name,
    listener: (event: DocumentEventMap[Name] & { target: Name extends "submit" | "sent" ? HTMLFormElement : HTMLElement }) => unknown,
    options?: AddEventListenerOptions,
  ): void;
}
