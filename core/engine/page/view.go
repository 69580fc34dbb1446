package page

import (
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/gramfold/gramfold/core/budget"
	"github.com/gramfold/gramfold/core/draw"
	"github.com/gramfold/gramfold/core/engine"
	"github.com/gramfold/gramfold/core/format"
	"github.com/gramfold/gramfold/core/format/grammars"
	"github.com/gramfold/gramfold/core/format/samples"
	"github.com/gramfold/gramfold/core/model"
	"github.com/gramfold/gramfold/core/model/categorial"
	"github.com/gramfold/gramfold/core/model/cfg"
	"github.com/gramfold/gramfold/core/model/ebnf"
	"github.com/gramfold/gramfold/core/model/generate"
	"github.com/gramfold/gramfold/core/statement"
	"github.com/gramfold/gramfold/core/word"
)

// partWork bounds each part of a view to about a fifth of a second in wasm, so
// that a hard property or a huge model does not hold back the picture.
const partWork = 1 << 24

const tooLongHere = "this takes too long to work out here; the command line has no such limit"

// What a page can lay out at once without a pause that the typist notices.
const (
	maxTextBytes       = 1 << 20
	maxTextTransitions = 20_000
	maxRowItems        = 5000
	maxRenamable       = 60
	sentenceCount      = 24
)

// A view has at most freshCount fresh members, and looks for them for a few milliseconds.
const (
	freshCount = 5
	freshWork  = 1 << 20
)

// Traits says what a model has to show. The page goes by these and not by the kind.
type Traits struct {
	// Lexicon: the rows are words with their categories. The figure has a full form too.
	Lexicon bool `json:"lexicon,omitempty"`
	// Rules: the rows and the figure are rules.
	Rules bool `json:"rules,omitempty"`
	// Lattice: the figure is a Hasse diagram.
	Lattice bool `json:"lattice,omitempty"`
	// Words: some symbol is more than a character.
	Words bool `json:"words,omitempty"`
	// Outputs: the sentences are pairs.
	Outputs bool `json:"outputs,omitempty"`
	// Probabilities: tested strings have a surprise.
	Probabilities bool `json:"probabilities,omitempty"`
}

func traitsOf(m model.Model) (t Traits) {
	_, t.Lexicon = categorial.Of(m)
	_, t.Lattice = model.LatticeOf(m)
	_, t.Outputs = m.(model.Transduction)
	_, t.Probabilities = m.(model.Probabilistic)
	_, hasRules := m.(model.RuleSet)
	t.Rules = hasRules && !t.Lattice
	t.Words = !m.Alphabet().Graphemes()
	return t
}

// A viewer fills in the parts of a view.
type viewer struct {
	View
	language model.Language
	options  draw.Options
	sample   *word.Sample // or nil
}

func viewSaved(host engine.Host, request ViewRequest) (*View, error) {
	language, err := load(request.Model)
	if err != nil {
		return nil, err
	}
	var sample *word.Sample
	if known := request.Known; known != nil {
		// Texts that do not read have no examples to leave out.
		sample, _ = samples.ReadIn(language.Alphabet(), known.Examples, known.CounterExamples, known.Reader)
	}
	return viewOf(host, language, request.Draw, sample)
}

func viewOf(host engine.Host, language model.Language, options draw.Options, sample *word.Sample) (*View, error) {
	view := View{Kind: language.Kind(), Traits: traitsOf(language), Missing: map[string]string{}}
	v := &viewer{view, language, options, sample}
	parts := []struct {
		name string
		fill func(*budget.Budget) error
	}{
		{"figure", v.figure}, {"text", v.text}, {"rows", v.rows}, {"sentences", v.sentences}, {"statement", v.statement},
	}
	for _, part := range parts {
		if err := host.Pause(); err != nil {
			return nil, err
		}
		b := host.Budget(partWork)
		switch err := part.fill(b); {
		case err == nil:
		case b.Spent() > partWork:
			v.Missing[part.name] = tooLongHere
		case errors.Is(err, budget.ErrExhausted):
			v.Missing[part.name] = err.Error()
		default:
			return nil, err
		}
	}
	v.Properties = language.Properties(host.Budget(partWork))
	return &v.View, nil
}

func (v *viewer) figure(b *budget.Budget) (err error) {
	if m, ok := draw.AsMachine(v.language); ok && !m.Layered() {
		v.Large = &Large{m.Title, m.Len(), m.Transitions()}
		return nil
	}
	if v.Figure, err = draw.Model(b, v.language, v.options); err == nil {
		v.DOT = v.Figure.DOT()
	}
	return err
}

func (v *viewer) statement(b *budget.Budget) (err error) {
	if !v.Traits.Outputs {
		for _, member := range generate.Fresh(b.Within(freshWork), v.language, v.sample, freshCount) {
			v.Fresh = append(v.Fresh, member.Line())
		}
	}
	v.Statement, err = statement.Of(b, v.language)
	return err
}

func (v *viewer) text(*budget.Budget) (err error) {
	v.Extension = format.Own(v.Kind)
	v.Text, err = pageText(v.language)
	return err
}

// pageText writes m in its own form, unless that is too large for a page.
func pageText(m model.Model) (string, error) {
	if machine, ok := draw.AsMachine(m); ok && machine.Transitions() > maxTextTransitions {
		return "", budget.Exhausted(fmt.Sprintf("too large to show: %d transitions, and the page lists at most %d as text",
			machine.Transitions(), maxTextTransitions))
	}
	text, err := format.Write("", m)
	if err != nil {
		// A model's own form refuses it only for its size.
		return "", budget.Exhausted(err.Error())
	}
	if len(text) > maxTextBytes {
		return "", budget.Exhausted(fmt.Sprintf("too large to show: %d kB of text, and the page shows at most %d",
			len(text)>>10, maxTextBytes>>10))
	}
	return text, nil
}

func (v *viewer) rows(b *budget.Budget) error {
	if g, ok := categorial.Of(v.language); ok {
		return v.lexicon(g)
	}
	if v.Rewriting = statement.RewritingOf(v.language); v.Rewriting != nil || !v.Traits.Rules {
		return nil
	}
	if g, ok := v.language.(*cfg.Grammar); ok && slices.Contains(ebnf.Helpers(g), true) {
		v.Rows = compactRows(b, g)
	}
	if v.Rows != nil {
		return nil
	}
	box, err := draw.Rules(v.language.(model.RuleSet))
	if err != nil {
		return err
	}
	for _, rule := range box.Rules {
		v.Rows = append(v.Rows, Row{Head: rule.Left, Items: rule.Rights})
	}
	return nil
}

// compactRows returns the rules of g with its classes, options and loops in place, or nil if they cannot be so written.
func compactRows(b *budget.Budget, g *cfg.Grammar) (rows []Row) {
	form, err := ebnf.FromCFG(b.Within(partWork/2), g)
	if err != nil || g.IsEmpty() || form.Size() > maxRowItems {
		return nil
	}
	alternatives, err := grammars.PlainAlternatives(form)
	if err != nil {
		return nil
	}
	for i, rule := range form.Rules {
		rows = append(rows, Row{Head: rule.Name, Items: alternatives[i]})
	}
	return rows
}

func (v *viewer) lexicon(g *categorial.Grammar) error {
	var rows []Row
	items := 0
	for s, name := range g.Alphabet().Names() {
		categories := g.Categories(word.Symbol(s))
		items += len(categories)
		if items > maxRowItems {
			return budget.Exhausted(fmt.Sprintf("too large to show: the page lists at most %d categories", maxRowItems))
		}
		row := Row{Head: name}
		for _, c := range categories {
			row.Items = append(row.Items, g.Table().Display(c))
		}
		rows = append(rows, row)
	}
	names := renamable(g)
	v.Rows, v.Categories = rows, names[:min(len(names), maxRenamable)]
	return nil
}

func (v *viewer) sentences(b *budget.Budget) error {
	err := model.Lines(b, v.language, math.MaxInt32-1, func(line string) bool {
		v.MoreSentences = len(v.Sentences) == sentenceCount
		if !v.MoreSentences {
			v.Sentences = append(v.Sentences, line)
		}
		return !v.MoreSentences
	})
	if len(v.Sentences) > 0 && errors.Is(err, budget.ErrExhausted) {
		v.MoreSentences = true
		return nil
	}
	return err
}
