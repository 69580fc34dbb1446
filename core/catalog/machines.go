package catalog

// A tracing says how much a sample of pairs looks like the traces of a machine.
type tracing uint8

const (
	notTraces     tracing = iota
	perhapsTraces         // mealy runs only if the others memorise: on a few lines its guesses would pass for a pattern
	likelyTraces          // it comes first
	surelyTraces          // and no other learner runs, unless it only memorises
	onlyTraces            // it runs alone, and a contradiction is an error
)

const (
	// someSteps is more than anyone types, and manySteps leaves a small machine in no doubt. manyTraces is enough
	// to show a contradiction to be the exception.
	someSteps  = 200
	manySteps  = 1000
	manyTraces = 50
	// An input of a machine comes recurrence times on average even in a few lines, and commonly times in a log.
	recurrence = 3
	commonly   = 50
)

// asTraces weighs the pairs as traces. Those that mostly copy their letters are word forms, and those that often
// contradict each other look ahead.
func (in Input) asTraces() tracing {
	s := in.Sample
	if s.Stepwise {
		return onlyTraces
	} else if s.Outputs == nil || s.Alphabet.Tagged() || in.Target != nil {
		return notTraces
	}
	traces, err := s.Traces()
	if err != nil {
		return notTraces
	}
	steps, copied, same := 0, 0, s.Alphabet.Mapping(s.Outputs)
	for _, e := range traces.Sorted {
		steps += len(e.Word)
		for i, symbol := range e.Word {
			if same[symbol] == e.Output[i] {
				copied++
			}
		}
	}
	symbols, lines := s.Alphabet.Len(), len(traces.Sorted)
	named := !s.Alphabet.Graphemes() || !s.Outputs.Graphemes()
	switch {
	case symbols > fewSymbols && 2*copied > steps:
		return notTraces
	case traces.Contradiction != nil:
		if named && lines >= manyTraces && steps >= commonly*symbols && traces.Contradictions <= 1+lines/manyTraces {
			return onlyTraces
		}
		return notTraces
	case steps < recurrence*symbols:
		return perhapsTraces
	case !s.Alphabet.Graphemes(), steps >= manySteps && symbols <= fewSymbols:
		return surelyTraces
	case steps >= someSteps:
		return likelyTraces
	}
	return perhapsTraces
}
