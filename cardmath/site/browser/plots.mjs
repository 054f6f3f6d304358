// Draws plotly figures. plotly's own extension would load its 5 MB on every page, plot or not.

const FIGURE = "application/vnd.plotly.v1+json";
let loading;

function loadPlotly() {
  return (loading ??= new Promise((resolve, reject) => {
    const script = Object.assign(document.createElement("script"), { src: "../plotly.js" });
    script.onload = () => resolve(window.Plotly);
    script.onerror = () => ((loading = null), reject(new Error(`Could not load ${script.src}`)));
    document.head.append(script);
  }));
}

export function plotRenderer({ Widget }) {
  class Plot extends Widget {
    #sizes = new ResizeObserver(() => this.node.data && this.node.offsetWidth && window.Plotly.Plots.resize(this.node));

    async renderModel(model) {
      const { data, layout = {}, frames } = structuredClone(model.data[FIGURE]);
      Object.assign(this.node.style, { width: "100%", height: `${layout.height ?? 400}px` });
      await (await loadPlotly()).react(this.node, { data, layout, frames, config: { displaylogo: false } });
      this.#sizes.observe(this.node);
    }

    dispose() {
      this.#sizes.disconnect();
      window.Plotly?.purge(this.node);
      super.dispose();
    }
  }
  const rendererFactory = { safe: true, mimeTypes: [FIGURE], createRenderer: () => new Plot() };
  return { id: "cardmath-site:plots", rendererFactory, rank: 0, dataType: "json" };
}
