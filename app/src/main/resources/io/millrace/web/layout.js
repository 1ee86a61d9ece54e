// Lays a job's graph out in columns, from its sources on the left.

export const NODE = { width: 168, height: 76 };
const GAP = { x: 56, y: 16 };

/**
 * Takes operators in an order that has producers first. An edge that skips columns gets a lane in
 * each, so that it passes between the operators there and not behind them.
 */
export function layout(operators) {
  const columns = [];
  const places = new Map();
  const edges = [];
  const add = (column, height, feeders) => {
    const place = { column, height, feeders, x: column * (NODE.width + GAP.x) };
    columns[column] = [...(columns[column] ?? []), place];
    return place;
  };
  for (const operator of operators) {
    const column = Math.max(0, ...operator.inputs.map((it) => places.get(it.from).column + 1));
    const routes = operator.inputs.map((input) => {
      const route = [places.get(input.from)];
      while (route.at(-1).column < column - 1)
        route.push(add(route.at(-1).column + 1, 0, [route.at(-1)]));
      return route;
    });
    const place = add(
      column,
      NODE.height,
      routes.map((route) => route.at(-1)),
    );
    places.set(operator.handle, place);
    edges.push(
      ...routes.map((route, index) => ({
        kind: operator.inputs[index].kind,
        route: [...route, place],
      })),
    );
  }
  columns.forEach(stack);
  const top = Math.min(...columns.flat().map((it) => it.y - it.height / 2));
  for (const place of columns.flat()) place.y -= top;
  return {
    places,
    edges: edges.map(({ kind, route }) => ({ kind, path: path(route) })),
    width: columns.length * (NODE.width + GAP.x) - GAP.x,
    height: Math.max(...columns.flat().map((it) => it.y + it.height / 2)),
  };
}

/** Puts each of a column's places level with what feeds it, as nearly as there is room. */
function stack(column) {
  const wanted = ({ feeders }) => feeders.reduce((sum, it) => sum + it.y / feeders.length, 0);
  let top = -Infinity;
  for (const place of column.sort((a, b) => wanted(a) - wanted(b))) {
    place.y = Math.max(wanted(place), top + place.height / 2);
    top = place.y + place.height / 2 + GAP.y;
  }
  const pushed = column.reduce((sum, it) => sum + (it.y - wanted(it)) / column.length, 0);
  for (const place of column) place.y -= pushed;
}

function path(route) {
  const curves = route.slice(1).map((to, index) => {
    const middle = to.x - GAP.x / 2;
    return `H${to.x - GAP.x}C${middle} ${route[index].y} ${middle} ${to.y} ${to.x - 6} ${to.y}`;
  });
  return `M${route[0].x + NODE.width} ${route[0].y}${curves.join("")}m0 -3.5l6 3.5l-6 3.5z`;
}
