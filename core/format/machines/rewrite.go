package machines

import (
	"cmp"
	"errors"
	"fmt"
	"iter"
	"slices"

	"github.com/gramfold/gramfold/core/format/grammars"
	"github.com/gramfold/gramfold/core/model/rewrite"
	"github.com/gramfold/gramfold/core/word"
)

// ReadRewrite reads ordered rewrite rules, with their classes and exceptions:
//
//	consonant = [^aeiou]
//	y -> ied / consonant _ #   (3 examples)
//	∅ -> ed / _ # if PST
//	except go -> went if PST
//
// A bare word is a class if one has that name, and else its characters. A symbol of several
// characters is in quotes. Lines "symbols" and "outputs" list symbols that no rule needs to name.
// The inputs have tags if a line asks for one.
func ReadRewrite(text string) (*rewrite.Rules, error) {
	r := rewriteReader{defined: map[string]word.Class{rewrite.AnyClass: {Negated: true}}, letters: word.Graphemes}
	var lines []ruleLine
	var letters []string
	var notation word.Notation
	for number, source := range word.Lines(text) {
		if word.IsComment(source) {
			continue
		}
		line, err := scanRuleLine(number, source)
		if err != nil {
			return nil, atLine(number, err)
		}
		for _, t := range line.tokens {
			letters = slices.AppendSeq(letters, word.Graphemes(t.Text))
		}
		if line.tags != nil {
			notation, r.letters = word.Tagged, word.CodePoints
		}
		lines = append(lines, line)
	}
	r.context = emptyContext(nil, letters)
	lines, err := r.define(lines)
	if err != nil {
		return nil, err
	}
	// The first pass, over alphabets that list nothing, finds the symbols.
	r.inputs, r.outputs = word.NewOpenAlphabet(), word.NewOpenAlphabet()
	if err := r.read(lines); err != nil {
		return nil, err
	}
	r.inputs = word.NewOpenAlphabet(r.inputNames...).WithNotation(notation)
	r.outputs = rewrite.OutputsFor(r.inputs, word.NewOpenAlphabet(r.outputNames...))
	if err := r.read(lines); err != nil {
		return nil, err
	}
	return rewrite.New(r.inputs, r.outputs, r.rules, r.exceptions), nil
}

func atLine(number int, err error) error {
	if fault, ok := errors.AsType[*word.Error](err); ok {
		return word.Errorf(number, "%s", fault.Message)
	}
	return word.Errorf(number, "%v", err)
}

type rewriteReader struct {
	defined map[string]word.Class
	letters func(string) iter.Seq[string] // cuts a bare word
	context *word.Alphabet                // says which words are the empty word

	inputs, outputs         *word.Alphabet
	inputNames, outputNames []string
	classes                 map[string]*rewrite.Class // by name, or by their text in brackets
	excepted                map[string]int            // the line of each input that is an exception
	rules                   []rewrite.Rule
	exceptions              []rewrite.Exception
}

// define reads the definitions of classes, and returns the other lines.
func (r *rewriteReader) define(lines []ruleLine) (others []ruleLine, err error) {
	seen := map[string]bool{}
	for _, line := range lines {
		name, members, defines := cutAt(line.tokens, "=")
		if _, _, isRule := cutAt(line.tokens, "->"); !defines || isRule {
			others = append(others, line)
			continue
		}
		if len(name) != 1 || name[0].Kind != word.Bare || !rewrite.IsClassName(name[0].Text) || len(members) == 0 ||
			line.tags != nil || line.slot != 0 {
			return nil, word.Errorf(line.number, `a class has a name of letters and some members, as in "vowel = a e i o u"`)
		}
		if seen[name[0].Text] {
			return nil, word.Errorf(line.number, "the class %s is defined twice", name[0].Text)
		}
		var union grammars.ClassUnion
		pieces, err := r.cut(slices.DeleteFunc(members, ruleToken.IsComma))
		for _, t := range pieces {
			switch {
			case t.class != nil:
				union.Add(*t.class)
			case t.Kind == word.Punctuation:
				err = unexpected(t)
			default:
				union.Add(word.NewClass(t.Text))
			}
		}
		if err != nil {
			return nil, atLine(line.number, err)
		}
		r.defined[name[0].Text], seen[name[0].Text] = union.Class(), true
	}
	return others, nil
}

// cut turns each bare word into its class or its symbols, and drops what stands for nothing.
func (r *rewriteReader) cut(tokens []ruleToken) (pieces []ruleToken, err error) {
	add := func(name string) {
		t := ruleToken{Token: word.Token{Text: name}}
		if class, found := r.defined[name]; found {
			t.class = &class
		}
		pieces = append(pieces, t)
	}
	for _, t := range tokens {
		_, isClass := r.defined[t.Text]
		switch {
		case t.Is(rewrite.Nothing) || t.Kind == word.Bare && r.context.IsEmptyName(t.Text):
		case t.Kind != word.Bare:
			pieces = append(pieces, t)
		case isClass:
			add(t.Text)
		case t.Text == rewrite.SlashedO:
			return nil, fmt.Errorf(`write ∅ or ε for nothing, and "%s" in quotes for the letter`, t.Text)
		case rewrite.Keyword(t.Text) == "vowel" || rewrite.Keyword(t.Text) == "consonant":
			return nil, fmt.Errorf(`the class %s is not defined: add a line such as "vowel = [aeiou]" or `+
				`"consonant = [^aeiou]"`, t.Text)
		default:
			for name := range r.letters(t.Text) {
				add(name)
			}
		}
	}
	return pieces, nil
}

func unexpected(t ruleToken) error {
	if t.Is("#") {
		return errors.New(`# is the edge of the word, first or last in a context; a comment needs a line of its own`)
	}
	return fmt.Errorf("unexpected %s; put it in double quotes if it is a symbol", t.Text)
}

func (r *rewriteReader) read(lines []ruleLine) error {
	r.rules, r.exceptions, r.classes, r.excepted = nil, nil, map[string]*rewrite.Class{}, map[string]int{}
	for _, line := range lines {
		if err := r.line(line); err != nil {
			return atLine(line.number, err)
		}
	}
	return nil
}

func (r *rewriteReader) line(line ruleLine) error {
	opens := func(keyword string) bool {
		return len(line.tokens) > 0 && line.tokens[0].Kind == word.Bare && rewrite.Keyword(line.tokens[0].Text) == keyword
	}
	r.inputNames = append(r.inputNames, line.tags...)
	from, rest, isRule := cutAt(line.tokens, "->")
	switch {
	case !isRule && opens("symbols"):
		_, err := r.items(from[1:])
		return err
	case !isRule && opens("outputs"):
		_, err := r.output(from[1:])
		return err
	case !isRule:
		return errors.New(`expected a rule such as "y -> ies / consonant _ #", a class such as "vowel = [aeiou]", ` +
			`or "except go -> went"`)
	case opens("except"):
		from = from[1:]
	}
	rule, err := r.rule(from, rest)
	rule.Tags, rule.Slot, rule.Covers = r.inputs.Word(line.tags...), line.slot, line.covers
	if err = cmp.Or(err, rule.Check()); err != nil {
		return err
	}
	if opens("except") {
		return r.except(rule, line.number)
	}
	r.rules = append(r.rules, rule)
	return nil
}

func (r *rewriteReader) except(rule rewrite.Rule, line int) error {
	hasContext := func(c rewrite.Context) bool { return c.Edge || len(c.Items) > 0 }
	if hasContext(rule.Left) || hasContext(rule.Right) || rule.Slot != 0 || slices.Contains(rule.To, rewrite.Copy) ||
		slices.ContainsFunc(rule.From, func(it rewrite.Item) bool { return it.Class != nil }) {
		return errors.New(`an exception is a whole word and its output, with no class or context, as in "except go -> went"`)
	}
	in := word.Word(rule.Tags)
	for _, it := range rule.From {
		in = append(in, it.Symbol)
	}
	if first, twice := r.excepted[in.Key()]; twice && !slices.Contains(in, r.inputs.Other()) {
		return fmt.Errorf("this word is already an exception, on line %d", first)
	}
	r.exceptions, r.excepted[in.Key()] = append(r.exceptions, rewrite.Exception{In: in, Out: rule.To}), line
	return nil
}

// rule reads the two sides of an arrow.
func (r *rewriteReader) rule(from, rest []ruleToken) (rule rewrite.Rule, err error) {
	to, context, hasContext := cutAt(rest, "/")
	left, right, hasPlace := cutAt(context, "_")
	switch {
	case len(from) == 0 || len(to) == 0:
		return rule, errors.New("a rule needs something on each side of its arrow; write ∅ or ε for nothing")
	case hasContext && !hasPlace:
		return rule, errors.New(`a context needs _ for the place of the change, as in "/ vowel _ #"`)
	}
	for _, t := range context {
		if _, isClass := r.defined[t.Text]; t.Kind == word.Bare && !isClass && rewrite.Shorthands[t.Text] != "" {
			return rule, fmt.Errorf(`%s is not defined: %s, or write "%s" in quotes for the symbol`,
				t.Text, rewrite.Shorthands[t.Text], t.Text)
		}
	}
	if len(left) > 0 && left[0].Is("#") {
		rule.Left.Edge, left = true, left[1:]
	}
	if last := len(right) - 1; last >= 0 && right[last].Is("#") {
		rule.Right.Edge, right = true, right[:last]
	}
	var faults [4]error
	rule.From, faults[0] = r.items(from)
	rule.To, faults[1] = r.output(to)
	rule.Left.Items, faults[2] = r.items(left)
	rule.Right.Items, faults[3] = r.items(right)
	return rule, cmp.Or(faults[:]...)
}

func (r *rewriteReader) items(tokens []ruleToken) (items []rewrite.Item, err error) {
	pieces, err := r.cut(tokens)
	for _, t := range pieces {
		switch {
		case t.class != nil:
			if r.classes[t.Text] == nil {
				r.classes[t.Text] = &rewrite.Class{Name: t.Text, Members: t.class.Symbols(r.inputs)}
				r.inputNames = append(r.inputNames, t.class.Names...)
			}
			items = append(items, rewrite.Item{Class: r.classes[t.Text]})
		case t.Is("*") && len(items) > 0:
			items[len(items)-1].Star = true
		case t.Kind == word.Punctuation:
			return nil, unexpected(t)
		default:
			items, r.inputNames = append(items, rewrite.Item{Symbol: r.inputs.Symbol(t.Text)}), append(r.inputNames, t.Text)
		}
	}
	return items, err
}

func (r *rewriteReader) output(tokens []ruleToken) (w word.Word, err error) {
	pieces, err := r.cut(tokens)
	for _, t := range pieces {
		switch {
		case t.class != nil:
			return nil, fmt.Errorf("an output cannot be the class %s: write %s for the first symbol that the rule reads",
				t.Text, rewrite.Same)
		case t.Is(rewrite.Same):
			w = append(w, rewrite.Copy)
		case t.Kind == word.Punctuation:
			return nil, unexpected(t)
		default:
			w, r.outputNames = append(w, r.outputs.Symbol(t.Text)), append(r.outputNames, t.Text)
		}
	}
	return w, err
}
