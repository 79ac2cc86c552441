/** A string is always text, never markup. */
export type Child = Node | string | false | null | undefined | Child[];

type Props<Tag extends keyof HTMLElementTagNameMap> = Partial<Omit<HTMLElementTagNameMap[Tag], "innerHTML" | "outerHTML" | "style">>;

const flattened = (child: Child): (Node | string)[] => (Array.isArray(child) ? child.flatMap(flattened) : child ? [child] : []);

/** `h("p.note.small", ...)` is a paragraph with those classes. */
export function h<Tag extends keyof HTMLElementTagNameMap>(
  name: Tag | `${Tag}.${string}`,
  props: Props<Tag> = {},
  ...children: Child[]
): HTMLElementTagNameMap[Tag] {
  const [tag, ...classes] = name.split(".");
  const element = document.createElement(tag as Tag);
  element.classList.add(...classes);
  element.append(...flattened(children));
  return Object.assign(element, props);
}

export function fill(element: Element, ...children: Child[]): void {
  element.replaceChildren(...flattened(children));
}

const icons = {
  logo: "M12 2l9 5v10l-9 5-9-5V7zM3 7l9 5 9-5M12 12v10",
  import: "M12 3v12M7 10l5 5 5-5M4 17v3h16v-3",
  walk: "M5 21V3h14v18M3 21h18M15 12v1",
  avatars: "M12 12a4 4 0 100-8 4 4 0 000 8zM4 21a8 7 0 0116 0",
  convert: "M4 8h15M15 4l4 4-4 4M20 16H5M9 12l-4 4 4 4",
  jobs: "M3 12h4l3-8 4 16 3-8h4",
  drop: "M12 16V4M7 9l5-5 5 5M4 17v3h16v-3",
  theme: "M12 21a9 9 0 100-18 9 9 0 000 18zM12 3v18M12 9l5-4M12 15l8-6M12 20l9-7",
};
export type IconName = keyof typeof icons;

export function icon(name: IconName): SVGElement {
  const [svg, path] = ["svg", "path"].map((tag) => document.createElementNS("http://www.w3.org/2000/svg", tag));
  svg.setAttribute("viewBox", "0 0 24 24");
  svg.ariaHidden = "true";
  path.setAttribute("d", icons[name]);
  svg.append(path);
  return svg;
}

/** Calls `draw` at most once a frame, however often it is asked. */
export function batched(draw: () => void): () => void {
  let isDue = false;
  return () => {
    if (isDue) return;
    isDue = true;
    requestAnimationFrame(() => {
      isDue = false;
      draw();
    });
  };
}

export const isTyping = ({ target }: Event): boolean => target instanceof HTMLElement && target.matches("input, select, textarea");
