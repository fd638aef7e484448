// Draws every <canvas data-chart>. Chart.js is fetched only by pages that have one.
"use strict";
{
  const colours = ["#6366f1", "#10b981", "#f59e0b", "#0ea5e9", "#f43f5e", "#a855f7", "#84cc16", "#64748b"];
  const ofBadges = { validated: "#0ea5e9", approved: "#16a34a", rejected: "#f43f5e", proposed: "#f59e0b" };
  const source = document.currentScript.dataset.library;
  let library;

  const load = () => library ??= new Promise((onload) => {
    document.head.append(Object.assign(document.createElement("script"), { src: source, onload }));
  });

  const draw = (canvas) => {
    const chart = JSON.parse(canvas.dataset.chart);
    const format = chart.percent ? { style: "percent", minimumFractionDigits: 0, maximumFractionDigits: 1 } : {};
    const whole = !chart.percent && chart.series.every(([, data]) => data.every((n) => Number.isInteger(n ?? 0)));
    const values = {
      stacked: chart.stacked, beginAtZero: true, max: chart.percent ? 1 : undefined,
      ticks: { format, maxTicksLimit: 6, precision: whole ? 0 : undefined },
      border: { display: false }, grid: { color: "rgba(148, 163, 184, .2)" },
    };
    const labels = { stacked: chart.stacked, grid: { display: false }, ticks: { maxRotation: 0, autoSkip: !chart.horizontal, autoSkipPadding: 8 } };
    if (chart.horizontal) canvas.parentElement.style.height = `${70 + 26 * chart.labels.length}px`;
    Object.assign(Chart.defaults.font, { family: getComputedStyle(canvas).fontFamily, size: 12 });
    Chart.defaults.color = getComputedStyle(canvas.closest("figure").querySelector("summary")).color;
    new Chart(canvas, {
      type: chart.kind,
      data: {
        labels: chart.labels,
        datasets: chart.series.map(([label, data], at) => {
          const colour = ofBadges[chart.badges[at]] ?? colours[at % colours.length];
          return {
            label, data, backgroundColor: colour, borderColor: colour, borderWidth: chart.kind === "line" ? 2 : 0,
            borderRadius: 2, maxBarThickness: 36, pointRadius: data.length > 24 ? 0 : 3, clip: false,
          };
        }),
      },
      options: {
        locale: document.documentElement.lang, animation: false, maintainAspectRatio: false, indexAxis: chart.horizontal ? "y" : "x",
        layout: { padding: { top: 4, right: 4 } },
        interaction: { mode: "index", intersect: false, axis: chart.horizontal ? "y" : "x" },
        scales: chart.horizontal ? { x: values, y: labels } : { x: labels, y: values },
        plugins: { legend: { display: chart.series.length > 1 || Boolean(chart.language), position: "bottom", labels: { boxWidth: 10, boxHeight: 10 } } },
      },
    });
  };

  document.addEventListener("htmx:load", async ({ target }) => {
    for (const canvas of target.querySelectorAll("canvas[data-chart]")) {
      await load();
      if (!Chart.getChart(canvas)) draw(canvas);
    }
  });
}
