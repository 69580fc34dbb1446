package draw

import (
	"cmp"
	"slices"

	"github.com/gramfold/gramfold/core/internal/priority"
	"github.com/gramfold/gramfold/core/model/automaton"
	"github.com/gramfold/gramfold/core/model/stochastic"
)

// Traffic says what the figure of a probabilistic automaton hides. The traffic of an edge is how
// many times a string takes it, on average. A rare edge stays if a busier one needs it to be
// reached from the start, or to reach an end.
type Traffic struct {
	// Hide is the least traffic that earns an edge its place.
	Hide float64 `json:"hide"`
	// Stops holds a value of [Options.Hide] for each different figure, from the fullest up. Hide is among them.
	Stops        []float64 `json:"stops"`
	HiddenEdges  int       `json:"hiddenEdges"`
	HiddenStates int       `json:"hiddenStates"`
}

// With no choice made, a machine of more than maxUnfiltered edges is cut to the busiest that can be read at a glance.
const maxUnfiltered, filteredEdges = 48, 36

// A road is all the arcs from one state to another, or with no target the end of a string.
type road struct {
	from, to automaton.State
	traffic  float64
	level    float64 // the greatest Options.Hide at which it is shown
}

// roadsOf returns the edges and the ends of a, busiest first.
func roadsOf(a *stochastic.Automaton) (roads []*road) {
	for q, visits := range a.Visits() {
		from, known := automaton.State(q), map[automaton.State]*road{}
		add := func(to automaton.State, weight float64) {
			if known[to] == nil {
				known[to] = &road{from: from, to: to}
				roads = append(roads, known[to])
			}
			known[to].traffic += visits * weight / a.Total(from)
		}
		for i, arc := range a.Arcs(from) {
			add(arc.To, a.Weights(from)[i])
		}
		if a.IsFinal(from) {
			add(automaton.None, a.End(from))
		}
	}
	for _, r := range roads {
		r.traffic = significant(r.traffic, 9) // Equal counts give equal traffic, and 1 in 20 is 0.05.
	}
	slices.SortStableFunc(roads, func(x, y *road) int { return cmp.Compare(y.traffic, x.traffic) })
	return roads
}

// A way is the road by which a state joins a tree.
type way struct {
	by    *road
	place int // how many states joined before it
}

func forward(r *road) (near, far automaton.State)  { return r.from, r.to }
func backward(r *road) (near, far automaton.State) { return r.to, r.from }

// widestWays grows a tree from the root by the busiest roads, as Prim's algorithm does. It
// follows them [forward] or [backward].
func widestWays(roads []*road, root automaton.State, ends func(*road) (near, far automaton.State),
) map[automaton.State]way {
	leaving := map[automaton.State][]int{}
	for i, r := range roads {
		near, _ := ends(r)
		leaving[near] = append(leaving[near], i)
	}
	ways, queue := map[automaton.State]way{}, priority.New(func(i, j int) bool { return i < j })
	join := func(q automaton.State, by *road) {
		if _, joined := ways[q]; !joined {
			ways[q] = way{by, len(ways)}
			for _, i := range leaving[q] {
				queue.Push(i)
			}
		}
	}
	for join(root, nil); queue.Len() > 0; {
		r := roads[queue.Pop()]
		_, far := ends(r)
		join(far, r)
	}
	return ways
}

// setLevels gives each road the traffic of the busiest edge that needs it, and returns the edges by level.
func setLevels(roads []*road, start automaton.State) []*road {
	from, onward := widestWays(roads, start, forward), widestWays(roads, automaton.None, backward)
	edges := slices.DeleteFunc(slices.Clone(roads), func(r *road) bool { return r.to == automaton.None })
	for _, busy := range edges {
		level := min(1, busy.traffic)
		for pending := []*road{busy}; len(pending) > 0; pending = pending[1:] {
			if r := pending[0]; r != nil && r.level < level {
				r.level, pending = level, append(pending, from[r.from].by, onward[r.to].by)
			}
		}
	}
	slices.SortStableFunc(edges, func(x, y *road) int { return cmp.Compare(y.level, x.level) })
	return edges
}

// busiest returns the edges to show. The busiest of all is always among them.
func busiest(edges []*road, hide *float64) ([]*road, *Traffic) {
	limit, wanted := MaxNodes-1, 0.0 // So many connected edges have no more nodes than a figure holds.
	if hide != nil {
		wanted = *hide
	}
	t, shown := &Traffic{}, 0
	for n := 1; n <= len(edges) && (n <= limit || shown == 0); n++ {
		level := edges[n-1].level
		if n < len(edges) && edges[n].level == level {
			continue
		}
		stop := level
		if n == len(edges) {
			stop = 0
		}
		t.Stops = append(t.Stops, stop)
		if shown == 0 || level >= wanted && (hide != nil || len(edges) <= maxUnfiltered || n <= filteredEdges) {
			shown, t.Hide = n, stop
		}
	}
	if slices.Reverse(t.Stops); len(edges) == 0 {
		t.Stops = []float64{0}
	}
	t.HiddenEdges = len(edges) - shown
	return edges[:shown], t
}
