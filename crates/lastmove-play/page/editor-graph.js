// The editor of a graph, or of a Hackenbush picture.

/** @import { GraphSketch, Owner } from "./api" */
/** @import { Editor } from "./editor.js" */
/** @typedef {[number, number]} Point */
/** @typedef {{ at: Point, owner: Owner }} Vertex */
/** @typedef {{ from: Vertex, to: Vertex, owner: Owner }} Edge */
/** @typedef {{ label: string, does: "draw" | "paint" | "erase", owner: Owner }} Tool */

const RADIUS = 0.32;
/** @type {Tool} */ const DRAW = { label: "Draw", does: "draw", owner: null };
/** @type {Tool} */ const ERASE = { label: "Erase", does: "erase", owner: null };
/** @type {Record<GraphSketch["flavour"], Tool[]>} */
const TOOLS = {
  plain: [DRAW, ERASE],
  pieces: [DRAW, { label: "Left", does: "paint", owner: "left" }, { label: "Right", does: "paint", owner: "right" }, ERASE],
  token: [DRAW, { label: "Token", does: "paint", owner: "neutral" }, ERASE],
  hackenbush: [
    { label: "Left `L`", does: "draw", owner: "left" },
    { label: "Right `R`", does: "draw", owner: "right" },
    { label: "Green `G`", does: "draw", owner: "neutral" },
    ERASE,
  ],
};

/**
 * @param {string} tag
 * @param {Record<string, string | number>} attributes
 * @param {(Node | string)[]} children
 */
function shape(tag, attributes, ...children) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, String(value));
  element.append(...children);
  return element;
}

/** @type {(element: SVGElement, label: string, action: () => void) => SVGElement} */
function clickable(element, label, action) {
  for (const [name, value] of Object.entries({ role: "button", tabindex: "0", "aria-label": label })) element.setAttribute(name, value);
  element.addEventListener("keydown", ({ key }) => key === "Enter" && action());
  element.addEventListener("click", (event) => {
    event.stopPropagation();
    action();
  });
  return element;
}

/** @type {(edge: Edge, from: Vertex, to: Vertex) => boolean} */
const joins = (edge, from, to) => (edge.from === from && edge.to === to) || (edge.from === to && edge.to === from);

/**
 * A curve that bows by so many steps, or a loop. It stops short of its last vertex, to leave room for an arrowhead.
 * @type {(from: Point, to: Point, bow: number) => string}
 */
function curve([x, y], [toX, toY], bow) {
  const length = Math.hypot(toX - x, toY - y);
  if (length === 0) return `M${x},${y} c${-1 - bow / 2},-1.3 ${1 + bow / 2},-1.3 0,0`;
  const [across, down] = [(toX - x) / length, (toY - y) / length];
  const middle = [(x + toX) / 2 - 0.7 * bow * down, (y + toY) / 2 + 0.7 * bow * across];
  return `M${x},${y} Q${middle} ${toX - RADIUS * across},${toY - RADIUS * down}`;
}

/**
 * @param {GraphSketch} sketch
 * @returns {Editor}
 */
export function graphEditor({ flavour, isDirected, vertices: given, edges: links }) {
  const hasGround = flavour === "hackenbush";
  /** @type {Vertex} */
  const ground = { at: [0, 0], owner: null };
  let vertices = given.map((vertex) => ({ ...vertex }));
  /** @type {(end: number | null | undefined) => Vertex} */
  const vertexAt = (end) => vertices[end ?? -1] ?? ground;
  /** @type {Edge[]} */
  let edges = links.map(({ ends, owner }) => ({ from: vertexAt(ends[0]), to: vertexAt(ends[1]), owner }));
  /** @type {Vertex | null} */
  let selected = null;
  /** @param {Vertex} vertex */
  const number = (vertex) => vertices.indexOf(vertex) + Number(hasGround);

  /** @type {(from: Vertex, to: Vertex, owner: Owner) => void} */
  function join(from, to, owner) {
    const isThere = edges.some((edge) => joins(edge, from, to) && (!isDirected || edge.from === from));
    if (hasGround || !isThere) edges.push({ from, to, owner });
  }

  /** @type {(vertex: Vertex, tool: Tool) => void} */
  function onVertex(vertex, { does, owner }) {
    if (does === "draw" && selected !== null && selected !== vertex) join(selected, vertex, owner);
    if (does === "paint" && flavour === "token") for (const other of vertices) other.owner = null;
    if (does === "paint") vertex.owner = vertex.owner === owner ? null : owner;
    if (does === "erase" && vertex !== ground) {
      vertices = vertices.filter((other) => other !== vertex);
      edges = edges.filter(({ from, to }) => from !== vertex && to !== vertex);
    }
    selected = does === "draw" && selected === null ? vertex : null;
  }

  /** @type {(at: Point, tool: Tool) => void} */
  function onPaper(at, { does, owner }) {
    if (does !== "draw") return;
    const from = selected ?? (hasGround ? ground : null);
    const vertex = { at, owner: null };
    vertices.push(vertex);
    if (from === null) return;
    join(from, vertex, owner);
    selected = vertex;
  }

  /** @param {Edge} edge */
  function linkText({ from, to, owner }) {
    const link = hasGround ? { left: "L", right: "R", neutral: "G" }[owner ?? "neutral"] : isDirected ? ">" : "-";
    const ends = [number(from), number(to)];
    return (isDirected ? ends : ends.toSorted((a, b) => a - b)).join(link);
  }

  // The paper keeps its size, so that nothing moves under the pointer.
  const [xs, ys] = [given.map(({ at }) => at[0]).concat(0), given.map(({ at }) => at[1]).concat(0)];
  const width = Math.max(16, Math.max(...xs) - Math.min(...xs) + 4, 2 * (Math.max(...ys) - Math.min(...ys) + 3));
  const height = width / 2;
  const left = (Math.max(...xs) + Math.min(...xs) - width) / 2;
  const top = hasGround ? 0.6 - height : (Math.max(...ys) + Math.min(...ys) - height) / 2;

  return {
    help: `Click a vertex${hasGround ? " or the ground" : ""} and then another to join them. Click the paper for a new vertex, which is joined to the marked one.`,
    tools: TOOLS[flavour].map(({ label }) => label),
    text() {
      const list = edges.map(linkText).join(",");
      if (hasGround) return list;
      if (flavour === "token") return `${vertices.length};${list};${Math.max(0, vertices.findIndex(({ owner }) => owner))}`;
      const pieces = vertices.map(({ owner }) => (owner === "left" ? "x" : owner === "right" ? "o" : ".")).join("");
      return `${/[xo]/.test(pieces) ? pieces : vertices.length};${list}`;
    },
    draw(index, redraw) {
      const tool = TOOLS[flavour][index] ?? DRAW;
      /** @type {(change: () => unknown) => () => void} */
      const then = (change) => () => void (change(), redraw());
      const lines = edges.map((edge) => {
        const parallel = edges.filter((other) => joins(other, edge.from, edge.to));
        const [from, to] = edge.to === ground ? [edge.to, edge.from] : [edge.from, edge.to];
        const bow = (parallel.indexOf(edge) - (parallel.length - 1) / 2) * (number(from) < number(to) ? 1 : -1);
        const d = curve(from === ground ? [to.at[0], 0] : from.at, to.at, bow);
        const line = shape("path", { d, class: `edge ${edge.owner ?? ""}`, ...(isDirected && { "marker-end": "url(#head)" }) });
        const change = () => (tool.does === "erase" ? (edges = edges.filter((it) => it !== edge)) : hasGround && (edge.owner = tool.owner));
        return clickable(shape("g", {}, shape("path", { d, class: "reach" }), line), `edge ${linkText(edge)}`, then(change));
      });
      const circles = vertices.map((vertex) => {
        const [x, y] = vertex.at;
        const look = `vertex ${vertex.owner ?? ""} ${vertex === selected ? "selected" : ""}`;
        const circle = shape("g", { class: look }, shape("circle", { cx: x, cy: y, r: RADIUS }), shape("text", { x, y }, `${number(vertex)}`));
        return clickable(circle, `vertex ${number(vertex)}`, then(() => onVertex(vertex, tool)));
      });
      const earth = shape("rect", { x: left, y: 0, width, height: 0.6, class: `ground ${selected === ground ? "selected" : ""}` });
      const head = shape("marker", { id: "head", viewBox: "0 0 2 2", refX: 2, refY: 1, markerWidth: 4, markerHeight: 4, orient: "auto" });
      head.append(shape("path", { d: "M0,0 L2,1 L0,2 Z" }));
      const paper = shape("svg", { viewBox: `${left} ${top} ${width} ${height}`, class: "paper" }, head, ...lines, ...circles);
      if (hasGround) paper.prepend(clickable(earth, "the ground", then(() => onVertex(ground, tool))));
      paper.addEventListener("click", ({ clientX, clientY }) => {
        const toPaper = paper instanceof SVGSVGElement ? paper.getScreenCTM()?.inverse() : undefined;
        const { x, y } = new DOMPoint(clientX, clientY).matrixTransform(toPaper);
        then(() => onPaper([x, y], tool))();
      });
      return paper;
    },
  };
}
