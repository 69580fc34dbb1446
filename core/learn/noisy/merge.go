package noisy

// Red-blue state merging in which labels are evidence and not constraints. It gives the climb a start that is
// right where a slope is lacking, as for parity. Package merging cannot serve: its nodes hold one label, and
// its folds stop at the first clash.

import "math"

// maxLead is the lead of one label over the other at which a node's label counts as certain.
const maxLead = 4

// An evidence table holds, by the leads of two nodes, the log of the odds that a merge which joins them is right.
type evidence [2*maxLead + 1][2*maxLead + 1]cost

// newEvidence takes the share of wrong labels, and the share of suffixes after which two different states have
// become one, and so agree however wrong the merge.
func (d *data) newEvidence(noise, joined float64) (table evidence) {
	prior := (float64(d.total[1]) + 1) / (float64(d.total.sum()) + 2)
	accepts := func(lead int) float64 {
		return 1 / (1 + (1-prior)/prior*math.Pow(noise/(1-noise), float64(lead-maxLead)))
	}
	for x := range table {
		for y := range table {
			same := accepts(x)*accepts(y)/prior + (1-accepts(x))*(1-accepts(y))/(1-prior)
			table[x][y] = inBits(math.Log2(same / (joined*same + 1 - joined)))
		}
	}
	return table
}

// A folding is a prefix tree, part of which has been folded into red states.
type folding struct {
	*search
	next    []int32 // at node·symbols + s; 0 if there is no arc, and otherwise one more than its target
	lead    []int32 // examples less counter-examples, by node
	through []int32 // how many strings pass each node
	// pairs has room for each node of a blue tree, with the node that it meets, and for one more.
	pairs [][2]int32
}

// maxCells bounds the table of a folding to 64 MB.
const maxCells = 1 << 24

func (s *search) newFolding() *folding {
	nodes := len(s.parent)
	s.spend(nodes * (s.symbols + 4))
	f := &folding{
		search: s, next: make([]int32, nodes*s.symbols), lead: make([]int32, nodes), through: make([]int32, nodes),
		pairs: make([][2]int32, nodes+1),
	}
	for _, it := range s.items {
		f.lead[it.node], f.through[it.node] = it.labels[1]-it.labels[0], 1
	}
	for n := nodes - 1; n > 0; n-- {
		f.next[int(s.parent[n])*s.symbols+int(s.symbol[n])] = int32(n) + 1
		f.through[s.parent[n]] += f.through[n]
	}
	return f
}

// support sums the evidence of the nodes that would meet if the tree of a blue node were laid on a red one.
// Nearly all the time of merging is spent here. Whether an arc exists is as good as random, so each pair is
// queued without a branch, and kept only if both nodes exist.
func (f *folding) support(table *evidence, red, blue int32) (sum cost) {
	place := func(node int32) int32 { return max(-maxLead, min(f.lead[node], maxLead)) + maxLead }
	k, queue, met := f.symbols, f.pairs, 1
	queue[0] = [2]int32{red, blue}
	for i := 0; i < met; i++ {
		x, y := queue[i][0], queue[i][1]
		sum += table[place(x)][place(y)]
		above := f.next[int(x)*k:][:k]
		for s, below := range f.next[int(y)*k:][:k] {
			u, v := above[s]-1, below-1
			queue[met] = [2]int32{u, v}
			met += int(^uint32(u|v) >> 31)
		}
	}
	f.spend(met * (k + 8))
	return sum
}

// fold lays the tree of a blue node on a red one. The branches that meet nothing move over.
func (f *folding) fold(red, blue int32) {
	k, met := f.symbols, 0
	f.pairs[0] = [2]int32{red, blue}
	for stack := f.pairs[:1]; len(stack) > 0; met++ {
		x, y := stack[len(stack)-1][0], stack[len(stack)-1][1]
		stack = stack[:len(stack)-1]
		f.lead[x] += f.lead[y]
		f.through[x] += f.through[y]
		for s, below := range f.next[int(y)*k:][:k] {
			if arc := &f.next[int(x)*k+s]; *arc == 0 {
				*arc = below
			} else if below != 0 {
				stack = append(stack, [2]int32{*arc - 1, below - 1})
			}
		}
	}
	f.spend(met * (k + 8))
}

// merged takes the busiest blue node again and again, and merges it with the red one that has the most evidence,
// or makes it red if the evidence is against them all. The machine has at most the given number of states.
func (s *search) merged(table evidence, most int) machine {
	f, k := s.newFolding(), s.symbols
	reds, m := []int32{0}, make(machine, k)
	settled := make([]bool, k)
	for s.running() {
		arc, blue := -1, int32(0)
		for a, done := range settled {
			if to := f.next[int(reds[a/k])*k+a%k] - 1; !done && to >= 0 && (arc < 0 || f.through[to] > f.through[blue]) {
				arc, blue = a, to
			}
		}
		if s.spend(4 * len(settled)); arc < 0 {
			break
		}
		best, bestSum := 0, cost(math.MinInt64)
		for q, red := range reds {
			if sum := f.support(&table, red, blue); sum > bestSum {
				best, bestSum = q, sum
			}
		}
		settled[arc] = true
		if bestSum < -bit && len(reds) < most {
			m[arc] = state(len(reds))
			reds, m, settled = append(reds, blue), append(m, make(machine, k)...), append(settled, make([]bool, k)...)
			continue
		}
		m[arc], f.next[int(reds[arc/k])*k+arc%k] = state(best), reds[best]+1
		f.fold(reds[best], blue)
	}
	return append(m, 0)
}
