package link

import (
	"encoding/json"
	"maps"
	"slices"
	"strings"

	"github.com/gramfold/gramfold/core/format/samples"
	"github.com/gramfold/gramfold/core/word"
)

// unaskedReadings are the options that version 1 took without a word, where today's
// reader asks or reads otherwise. The first is no option at all.
var unaskedReadings = []map[string]string{
	nil, {"comments": "on"}, {"labels": "off"}, {"brackets": "on"}, {"brackets": "off"}, {"symbols": "words"},
	{"tags": "off"},
}

// withReading states how version 1 read the sample of s, which is the way that gives
// the symbols of its model. The model then remembers it, as a new one does.
func withReading(s State) State {
	var fields map[string]json.RawMessage
	var symbols []string
	if json.Unmarshal(s.Model, &fields) != nil || json.Unmarshal(fields["alphabet"], &symbols) != nil {
		return s
	}
	slices.Sort(symbols)
	for _, reading := range unaskedReadings {
		options := maps.Collect(maps.All(reading))
		maps.Copy(options, s.Reader)
		sample, err := samples.Read(s.Examples, s.CounterExamples, options)
		if err != nil {
			continue
		}
		if strings.EqualFold(s.Learner, "auto") && !slices.Equal(sample.Alphabet.Names(), symbols) {
			sample, _ = samples.AsProse(sample, s.Examples, s.CounterExamples)
		}
		if sample == nil || !slices.Equal(sample.Alphabet.Names(), symbols) {
			continue
		}
		if reading != nil {
			s.Reader = options
		}
		if notation := sample.Alphabet.Notation(); notation != (word.Notation{}) {
			// These are all strings, or JSON already.
			fields["notation"], _ = json.Marshal(notation)
			s.Model, _ = json.Marshal(fields)
		}
		break
	}
	return s
}
