package machines

import (
	"cmp"
	"encoding/xml"
	"errors"
	"io"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"github.com/gramfold/gramfold/core/format/grammars"
	"github.com/gramfold/gramfold/core/model"
	"github.com/gramfold/gramfold/core/model/automaton"
	"github.com/gramfold/gramfold/core/model/cfg"
	"github.com/gramfold/gramfold/core/word"
)

// LabelCommas is the option that says what a JFLAP label such as a,b means: a
// "choice" of symbols, or one "string".
const LabelCommas = "label-commas"

// A jffRecord is an element of a JFLAP file, with its attributes and the text of
// its children by name.
type jffRecord struct {
	line   int
	fields map[string]string
}

func (r jffRecord) id(name string) string { return strings.TrimSpace(r.fields[name]) }

func (r jffRecord) has(name string) bool {
	_, found := r.fields[name]
	return found
}

// A jffFile holds the records of each name. All but "structure" may repeat.
type jffFile map[string][]jffRecord

// ReadJFF reads a JFLAP file: a finite automaton, a Mealy or Moore machine, a
// context-free grammar or a regular expression.
func ReadJFF(text string, options map[string]string) (model.Model, error) {
	commas := options[LabelCommas]
	if commas != "" && commas != "choice" && commas != "string" {
		return nil, word.Errorf(0, "%s must be choice or string, not %s", LabelCommas, word.Excerpt(commas))
	}
	file, err := scanJFF(word.Clean(text))
	if err != nil {
		return nil, err
	}
	if len(file["structure"]) != 1 {
		return nil, word.Errorf(0, "this is not a JFLAP file, which has one <structure> element")
	}
	switch root := file["structure"][0]; root.id("type") {
	case "fa", "mealy", "moore":
		return file.machine(root.id("type"), commas)
	case "grammar":
		g, err := file.grammar()
		if err != nil {
			return nil, err
		}
		return g, nil
	case "re":
		return jffExpression(root.id("expression"))
	default:
		return nil, word.Errorf(root.line,
			"this JFLAP file is of type %s; those that open here are fa, mealy, moore, grammar and re",
			word.Excerpt(root.id("type")))
	}
}

func scanJFF(text string) (jffFile, error) {
	decoder := xml.NewDecoder(strings.NewReader(text))
	// The text is decoded already, whatever its declaration says.
	decoder.CharsetReader = func(_ string, r io.Reader) (io.Reader, error) { return r, nil }
	file := jffFile{}
	var open []jffRecord // Those of elements that are no record have no fields.
	var content []byte
	for {
		token, err := decoder.Token()
		line, _ := decoder.InputPos()
		if errors.Is(err, io.EOF) {
			return file, nil
		} else if syntax, ok := errors.AsType[*xml.SyntaxError](err); ok {
			return nil, word.Errorf(syntax.Line, "the XML is damaged: %s", syntax.Msg)
		} else if err != nil {
			return nil, word.Errorf(line, "%v", err)
		}
		switch token := token.(type) {
		case xml.StartElement:
			record := jffRecord{line: line}
			if name := token.Name.Local; slices.Contains([]string{"structure", "state", "transition", "production"}, name) {
				record.fields = map[string]string{}
				for _, attribute := range token.Attr {
					record.fields[attribute.Name.Local] = word.Normalize(attribute.Value)
				}
				file[name] = append(file[name], record)
			}
			open, content = append(open, record), content[:0]
		case xml.CharData:
			content = append(content, token...)
		case xml.EndElement:
			open = open[:len(open)-1]
			if len(open) > 0 && open[len(open)-1].fields != nil {
				value := string(content)
				if strings.ContainsAny(value, "\r\n") { // An editor has indented it.
					value = strings.TrimSpace(value)
				}
				open[len(open)-1].fields[token.Name.Local] = word.Normalize(value)
			}
			content = content[:0]
		}
	}
}

func (f jffFile) machine(kind, commas string) (model.Model, error) {
	var a Assembly
	states := map[string]automaton.State{}
	for _, r := range f["state"] {
		if _, again := states[r.id("id")]; again {
			return nil, word.Errorf(r.line, "two states have the id %s", word.Excerpt(r.id("id")))
		}
		states[r.id("id")] = automaton.State(len(a.States))
		a.States = append(a.States, AssemblyState{
			Name: cmp.Or(r.id("name"), "q"+r.id("id")), Start: r.has("initial"), Final: r.has("final") || kind != "fa",
		})
	}
	if !slices.ContainsFunc(a.States, func(s AssemblyState) bool { return s.Start }) {
		return nil, word.Errorf(0, "the automaton has no start state: in JFLAP, mark one as initial")
	}
	context := f.context("transition", "read", "transout")
	outputOf := func(text string) []string {
		if jffIsEmpty(text, context) {
			return nil
		}
		return []string{text}
	}
	for _, r := range f["transition"] {
		from, knownFrom := states[r.id("from")]
		to, knownTo := states[r.id("to")]
		if !knownFrom || !knownTo {
			return nil, word.Errorf(r.line, "this transition joins %s to %s, and no state has one of these ids",
				word.Excerpt(r.id("from")), word.Excerpt(r.id("to")))
		}
		output := r.fields["transout"]
		if kind == "moore" {
			output = f["state"][to].fields["output"]
		}
		out := a.Written(outputOf(output)...)
		choices, err := r.choices(commas, kind == "fa")
		if err != nil {
			return nil, err
		}
		for _, choice := range choices {
			a.addChain(from, jffSymbols(choice, context), out, to)
		}
	}
	if kind == "fa" {
		return a.acceptor(), nil
	}
	t := a.transducer(true)
	if kind == "moore" {
		start := f["state"][t.Domain().Starts()[0]]
		t = t.AsMoore(outputOf(start.fields["output"]))
	}
	return t, nil
}

// context returns the alphabet in which to ask if a field of some records is empty.
func (f jffFile) context(record string, fields ...string) *word.Alphabet {
	var labels []string
	for _, r := range f[record] {
		for _, field := range fields {
			labels = append(labels, r.fields[field])
		}
	}
	return jffContext(labels)
}

// jffContext returns the characters of the labels that are no spelling of the empty word.
func jffContext(labels []string) *word.Alphabet {
	var used []string
	for _, label := range emptyContext(nil, labels).Names() {
		used = append(used, graphemesOf(label)...)
	}
	return word.NewAlphabet(used...)
}

// addChain adds arcs that read the symbols in turn. The last one writes.
func (a *Assembly) addChain(from automaton.State, symbols []string, out word.Word, to automaton.State) {
	in := automaton.Epsilon
	for i, name := range symbols {
		if i > 0 {
			between := automaton.State(len(a.States))
			a.States, a.Arcs = append(a.States, AssemblyState{}), append(a.Arcs, AssemblyArc{from, between, in, nil, 0})
			from = between
		}
		in = a.inputs.Intern(name)
	}
	a.Arcs = append(a.Arcs, AssemblyArc{from, to, in, out, 0})
}

// largestRange keeps a slip in a label such as [a-я] from making thousands of arcs.
const largestRange = 256

var jffRange = regexp.MustCompile(`^\[.-.\]$`)

// members returns the characters of a range, or else the label. In a finite automaton
// JFLAP takes any label with a [ for a range, from the first character after it to the
// third, and ignores the rest: [a-zA-Z] is [a-z]. It fails on a shorter one, which is text here.
func (r jffRecord) members(label string, finite bool) ([]string, error) {
	_, after, _ := strings.Cut(label, "[")
	c := []rune(after)
	if len(c) < 3 || !finite && !jffRange.MatchString(label) {
		return []string{label}, nil
	}
	if c[2] < c[0] || c[2]-c[0] >= largestRange {
		return nil, word.Errorf(r.line,
			"JFLAP reads %s as the range from %c to %c, which must run upwards, over at most %d characters",
			word.Excerpt(label), c[0], c[2], largestRange)
	}
	var members []string
	for member := c[0]; member <= c[2]; member++ {
		members = append(members, string(member))
	}
	return members, nil
}

// choices returns the strings of which a transition reads one.
func (r jffRecord) choices(commas string, finite bool) ([]string, error) {
	label := r.fields["read"]
	items := strings.Split(label, ",")
	for i := range items {
		items[i] = strings.TrimSpace(items[i])
	}
	items = slices.DeleteFunc(items, func(item string) bool { return item == "" })
	if jffRange.MatchString(label) || len(items) < 2 || commas == "string" {
		return r.members(label, finite)
	}
	if commas == "choice" {
		var all []string
		for _, item := range items {
			members, err := r.members(item, finite)
			if err != nil {
				return nil, err
			}
			all = append(all, members...)
		}
		return all, nil
	}
	fault := word.Errorf(r.line,
		"the label %s may be a choice of symbols, but JFLAP reads it as one string, commas and all", word.Excerpt(label))
	fault.Readings = []word.Reading{
		{Option: LabelCommas, Value: "choice", Meaning: "commas separate choices"},
		{Option: LabelCommas, Value: "string", Meaning: "it is one string, as in JFLAP"},
	}
	return nil, fault
}

func jffIsEmpty(text string, context *word.Alphabet) bool {
	return text == "" || context.IsEmptyLine(text)
}

func jffSymbols(text string, context *word.Alphabet) []string {
	if jffIsEmpty(text, context) {
		return nil
	}
	return graphemesOf(text)
}

func graphemesOf(text string) []string { return slices.Collect(word.Graphemes(text)) }

func jffIsVariable(name string) bool { return unicode.IsUpper([]rune(name)[0]) }

func (f jffFile) grammar() (*cfg.Grammar, error) {
	productions := f["production"]
	if len(productions) == 0 {
		return nil, word.Errorf(0, "the grammar has no rule")
	}
	var terminals []string
	context := f.context("production", "left", "right")
	for _, r := range productions {
		if left := r.id("left"); !word.IsGrapheme(left) || !jffIsVariable(left) {
			return nil, word.Errorf(r.line, "the left side %s is not one capital letter, so the grammar is not context-free",
				word.Excerpt(left))
		}
		terminals = append(terminals, slices.DeleteFunc(jffSymbols(r.fields["right"], context), jffIsVariable)...)
	}
	alphabet := word.NewAlphabet(terminals...)
	b := cfg.NewBuilder(alphabet)
	for _, r := range productions {
		left := b.Nonterminal(r.id("left"))
		var right []cfg.Symbol
		for _, name := range jffSymbols(r.fields["right"], context) {
			if jffIsVariable(name) {
				right = append(right, b.Nonterminal(name))
			} else {
				right = append(right, cfg.Terminal(alphabet.Symbol(name)))
			}
		}
		b.Add(left, right...)
	}
	return b.Build(b.Nonterminal(productions[0].id("left"))), nil
}

// jffSigns gives each sign of a JFLAP expression as [ReadRegex] spells it.
var jffSigns = map[string]string{"+": "|", "*": "*", "(": "(", ")": ")", "!": "ε", "λ": "ε", "ε": "ε", "∅": "∅"}

func jffExpression(text string) (model.Model, error) {
	var spelled strings.Builder
	context := jffContext(graphemesOf(text))
	for _, name := range graphemesOf(text) {
		if context.IsEmptyName(name) {
			name = word.Empty
		}
		spelled.WriteString(cmp.Or(jffSigns[name], word.InQuotes(name)))
	}
	e, err := grammars.ReadRegex(cmp.Or(spelled.String(), word.Empty))
	if fault, ok := errors.AsType[*word.Error](err); ok {
		return nil, word.Errorf(0, "in the expression %s, %s", word.Excerpt(text), fault.Message)
	}
	if err != nil {
		return nil, err
	}
	return e, nil
}
