package exercise

import (
	"cmp"
	"encoding/json"
	"math/rand/v2"
	"slices"
	"strings"

	"github.com/gramfold/gramfold/core/format"
	"github.com/gramfold/gramfold/core/format/samples"
	"github.com/gramfold/gramfold/core/link"
	"github.com/gramfold/gramfold/core/model"
	"github.com/gramfold/gramfold/core/word"
)

// Variant returns the exercise at an index as the student with this seed gets
// it. With no seed, that is as its author wrote it.
func (s Set) Variant(index int, seed string) (Exercise, error) {
	if index < 0 || index >= len(s.Items) {
		return Exercise{}, word.Errorf(0, "there is no exercise %d: the set has %s", index+1,
			word.Counted(len(s.Items), "exercise"))
	}
	return s.Items[index].variant(seed)
}

func (e Exercise) variant(seed string) (Exercise, error) {
	problem, random := e.pick(seed)
	e = e.alternative(problem)
	if !e.Rename || random == nil {
		return e, nil
	}
	return e.renamed(random)
}

// pick returns the problem that a seed gets and, unless the seed is blank, the source of its letters.
func (e Exercise) pick(seed string) (problem int, random *rand.Rand) {
	seed = word.Normalize(strings.TrimSpace(seed))
	if seed == "" {
		return 0, nil
	}
	random = seeded(seed, e.draw()-1)
	return random.IntN(1 + len(e.Alternatives)), random
}

func seeded(text string, stream int) *rand.Rand {
	return rand.New(rand.NewPCG(hashOf(text), uint64(stream)))
}

// alternative returns e with its ith alternative as its only problem. 0 is its own.
func (e Exercise) alternative(i int) Exercise {
	if i > 0 {
		p := e.Alternatives[i-1]
		if len(p.Hints) == 0 {
			p.Hints = e.Hints
		}
		inherit(&p.Prompt, p.Prompt, e.Prompt)
		inherit(&p.Target, p.Target.Text, e.Target)
		inherit(&p.Hypothesis, p.Hypothesis.Text, e.Hypothesis)
		p.Sample, p.Counter, p.Step = cmp.Or(p.Sample, e.Sample), cmp.Or(p.Counter, e.Counter), cmp.Or(p.Step, e.Step)
		e.Problem = p
	}
	e.Alternatives = nil
	return e
}

// inherit replaces a part whose text is blank.
func inherit[T any](part *T, text string, inherited T) {
	if strings.TrimSpace(text) == "" {
		*part = inherited
	}
}

// letters returns the symbols of e's models and sample, in order, if each is a
// letter that can be renamed.
func (e Exercise) letters() (string, error) {
	var names []string
	for _, source := range []link.Source{e.Target, e.Hypothesis} {
		if source.Text == "" {
			continue
		}
		m, err := authored("model", source)
		if err != nil {
			return "", err
		}
		if m.Kind() == model.Builtin {
			return "", word.Errorf(0, "the symbols of a built-in language cannot be renamed")
		}
		names = append(names, m.Alphabet().Names()...)
	}
	// A sample that teaches is only the author's solution, but version 1 counted its symbols too.
	if e.Sample+e.Counter != "" && (e.Kind != Teach || e.draw() < maxPlace) {
		sample, err := samples.Read(e.Sample, e.Counter, nil)
		if err != nil {
			return "", err
		}
		names = append(names, sample.Alphabet.Names()...)
	}
	names = word.NewAlphabet(names...).Names()
	for _, name := range names {
		if len(name) != 1 || name < "a" || name > "z" {
			return "", word.Errorf(0,
				"only the letters a to z can be renamed, and %s is a symbol here: give alternatives instead", word.Excerpt(name))
		}
	}
	return strings.Join(names, ""), nil
}

// checkRenaming refuses an exercise whose prose would be wrong for a student with
// other letters, since it has a string outside backticks.
func (e Exercise) checkRenaming() error {
	if !e.Rename {
		return nil
	}
	letters, err := e.letters()
	if err != nil {
		return err
	}
	for _, text := range e.prose() {
		for i, piece := range pieces(*text) {
			if found := strayString(piece, letters); i%2 == 0 && found != "" {
				return word.Errorf(0, "symbols are renamed only in backticks: write `%s` in %s", found, word.Excerpt(*text))
			}
		}
	}
	return nil
}

// drawLetters returns as many letters as e has. They are in order, so that a learner takes
// the same steps for every student, and avoid those that its formulas use.
func (e Exercise) drawLetters(letters string, random *rand.Rand) []byte {
	const confusing = "klmno" // The letters l and o look like digits, and k, m and n are often counts.
	var code string
	e.editCode(func(piece string) string {
		code += " " + piece
		return piece
	})
	pool := []byte("abcdefghijklmnopqrstuvwxyz")
	shuffle := func() { random.Shuffle(len(pool), func(i, j int) { pool[i], pool[j] = pool[j], pool[i] }) }
	avoid := func(used string) {
		pool = slices.DeleteFunc(pool, func(c byte) bool {
			return strings.IndexByte(letters, c) < 0 && strings.IndexByte(used, c) >= 0
		})
	}
	if e.draw() < maxPlace {
		avoid(confusing + code) // As version 1 did.
		shuffle()
	} else {
		// In this order, rewording changes a student's letters only if one of them gains a meaning.
		shuffle()
		avoid(confusing + formulaLetters(code, letters))
	}
	slices.Sort(pool[:len(letters)])
	return pool[:len(letters)]
}

// renamed gives e other letters.
func (e Exercise) renamed(random *rand.Rand) (Exercise, error) {
	letters, err := e.letters()
	if err = cmp.Or(err, e.checkRenaming()); err != nil {
		return e, err
	}
	for _, text := range e.prose() {
		*text = quoteSymbols(*text, letters)
	}
	rename := replacer(letters, string(e.drawLetters(letters, random))).Replace
	inCode := func(code string) string { return editStrings(code, letters, rename) }
	e.editCode(inCode)
	e.Sample, e.Counter, e.Rename = inCode(e.Sample), inCode(e.Counter), false
	for _, source := range []*link.Source{&e.Target, &e.Hypothesis} {
		if source.Text != "" && err == nil {
			*source, err = renameModel(*source, rename)
		}
	}
	return e, err
}

// replacer turns each letter of from into the one at its place in to.
func replacer(from, to string) *strings.Replacer {
	var pairs []string
	for i := range min(len(from), len(to)) {
		pairs = append(pairs, from[i:i+1], to[i:i+1])
	}
	return strings.NewReplacer(pairs...)
}

// renameModel goes through the saved form, where symbols stand apart from all other names.
func renameModel(source link.Source, rename func(string) string) (link.Source, error) {
	m, err := format.Read(source.Format, source.Text, nil)
	if err != nil {
		return source, err
	}
	saved, err := format.WriteJSON(m)
	var file map[string]any
	if err = cmp.Or(err, json.Unmarshal([]byte(saved), &file)); err != nil {
		return source, err
	}
	file["alphabet"] = strings.Split(rename(strings.Join(m.Alphabet().Names(), "")), "")
	text, err := json.Marshal(file)
	if err != nil {
		return source, err
	}
	if m, err = format.ReadJSON(string(text)); err != nil {
		return source, err
	}
	return written(m)
}

// written returns a model's text in its own format.
func written(m model.Model) (source link.Source, err error) {
	source.Format = format.Own(m.Kind())
	source.Text, err = format.Write(source.Format, m)
	return source, err
}
