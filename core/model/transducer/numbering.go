package transducer

// A Numbering gives a builder a state for each key that a construction reaches, and keeps
// what each state stands for.
type Numbering[K comparable, V any] struct {
	builder *Builder
	states  map[K]State
	values  []V
}

// NewNumbering returns the numbering of a builder that has no states yet.
func NewNumbering[K comparable, V any](b *Builder) *Numbering[K, V] {
	return &Numbering[K, V]{builder: b, states: map[K]State{}}
}

// Of returns the state of a key, and adds it with the value if it is new.
func (n *Numbering[K, V]) Of(key K, value V) State {
	q, seen := n.states[key]
	if !seen {
		q = n.builder.AddState("")
		n.states[key], n.values = q, append(n.values, value)
	}
	return q
}

// All yields the states in order, including those that are added meanwhile.
func (n *Numbering[K, V]) All(yield func(State, V) bool) {
	for q := 0; q < len(n.values) && yield(State(q), n.values[q]); q++ {
	}
}
