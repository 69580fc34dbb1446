// Runs the Graphviz that go-graphviz embeds (internal/wasm/graphviz.wasm), so
// that the page and the command line draw the same picture. It needs only
// WebAssembly, and works in a Web Worker and in Node.

import { hostImports } from "./wasi";

export interface Graphviz {
  /**
   * Lays out a graph with the engine that its `layout` attribute names, or dot,
   * and returns the SVG file. It throws if it cannot; the next call still works.
   */
  layout(dot: string): string;
}

/** The part of Graphviz's C interface in use. Pointers are numbers. */
export interface Library {
  memory: WebAssembly.Memory;
  lt_preloaded_symbols: WebAssembly.Global;
  __wasm_call_ctors(): void;
  calloc(count: number, size: number): number;
  gvContextPlugins(plugins: number, loadOnDemand: number): number;
  agmemread(text: number): number;
  gvLayout(context: number, graph: number, engine: number): number;
  gvRenderData(context: number, graph: number, format: number, data: number, length: number): number;
}

type Watch = (instance: WebAssembly.Instance) => void;

/** The table of plugins has three entries of two pointers, and no terminator. */
const PLUGIN_BYTES = 24;

/** Compiles graphviz.wasm, unless it is compiled already. `watch` is given each instance that is made. */
export async function load(wasm: BufferSource | WebAssembly.Module, watch?: Watch): Promise<Graphviz> {
  const module = wasm instanceof WebAssembly.Module ? wasm : await WebAssembly.compile(wasm as BufferSource);
  // An instance serves one graph. Graphviz leaks, a trap leaves its heap in any
  // state, and its random numbers would make a layout depend on the one before.
  return { layout: (dot: string): string => new Instance(module, watch).render(dot) };
}

class Instance {
  private readonly c: Library;
  private readonly context: number;
  private messages = "";

  constructor(module: WebAssembly.Module, watch?: Watch) {
    const imports = hostImports(
      module,
      () => this.memory(),
      (text) => {
        this.messages += text;
      },
    );
    const instance = new WebAssembly.Instance(module, imports);
    watch?.(instance);
    this.c = instance.exports as unknown as Library;
    this.c.__wasm_call_ctors();
    const plugins = this.c.calloc(PLUGIN_BYTES + 8, 1);
    const table: number = this.c.lt_preloaded_symbols.value;
    new Uint8Array(this.memory()).copyWithin(plugins, table, table + PLUGIN_BYTES);
    this.context = this.c.gvContextPlugins(plugins, 0);
  }

  /** The buffer is replaced whenever memory grows, so no view of it is kept. */
  memory(): ArrayBuffer {
    return this.c.memory.buffer;
  }

  render(dot: string): string {
    try {
      return this.toSVG(dot);
    } catch (cause) {
      const reason = this.messages.trim() || String(cause);
      throw new Error(`Graphviz could not draw this graph: ${reason}`, { cause });
    }
  }

  private toSVG(dot: string): string {
    const { c, context } = this;
    const [source, engine, format] = [this.copy(dot), this.copy("dot"), this.copy("svg")];
    const result = c.calloc(2, 4); // the data's address, then its length
    const graph = c.agmemread(source);
    if (graph === 0) throw new Error("there is no graph in the text");
    if (c.gvLayout(context, graph, engine) !== 0) throw new Error("layout failed");
    if (c.gvRenderData(context, graph, format, result, result + 4) !== 0) {
      throw new Error("rendering failed");
    }
    const view = new DataView(this.memory());
    const [data, length] = [view.getUint32(result, true), view.getUint32(result + 4, true)];
    return new TextDecoder().decode(new Uint8Array(this.memory(), data, length));
  }

  /** Returns a new C string. */
  private copy(text: string): number {
    const bytes = new TextEncoder().encode(text);
    const block = this.c.calloc(bytes.length + 1, 1);
    if (block === 0) throw new Error("out of memory");
    new Uint8Array(this.memory()).set(bytes, block);
    return block;
  }
}
