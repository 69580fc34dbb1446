package pattern

import (
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/gramfold/gramfold/core/word"
)

// Raised holds the raised form of each character of Level, in turn.
const (
	Level  = "0123456789+-abcdefghijklmnoprstuvwxyzR"
	Raised = "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻ᵃᵇᶜᵈᵉᶠᵍʰⁱʲᵏˡᵐⁿᵒᵖʳˢᵗᵘᵛʷˣʸᶻᴿ"
)

// Syntax holds the signs that are symbols only in quotes.
const Syntax = "^(){}[],|*" + Raised

// Statement returns the pattern as a person writes it: aⁿbⁿcⁿ, n ≥ 1.
func (p *Pattern) Statement() string { return p.spec.Statement() }

// String returns the pattern as a person types it: a^n b^n c^n, n >= 1.
func (p *Pattern) String() string { return writer{Spec: p.spec}.all() }

// Statement is [Pattern.Statement].
func (s Spec) Statement() string { return writer{s, true}.all() }

// Body is [Spec.Statement] without the conditions.
func (s Spec) Body() string { return writer{s, true}.body() }

// A writer writes a spec, in the signs of a keyboard unless it is typeset. Both forms read back.
type writer struct {
	Spec
	typeset bool
}

func (w writer) sign(typed, typeset string) string {
	if w.typeset {
		return typeset
	}
	return typed
}

func (w writer) all() string {
	text := strings.Join(slices.Concat([]string{w.body()}, w.bounds(), w.ranges(), w.images()), ", ")
	if w.NonEmpty {
		text += ", not empty"
	}
	return text
}

func (w writer) body() string {
	spaced := !w.typeset || len(w.maps()) > 0 ||
		slices.ContainsFunc(w.Items, func(item Item) bool { return slices.ContainsFunc(item.Unit, word.Fuses) })
	var text strings.Builder
	misread := "#" // the sign that would be taken for something else if it came next
	for i, item := range w.Items {
		if spaced && i > 0 {
			text.WriteByte(' ')
			misread = ""
		}
		text.WriteString(w.item(item, misread))
		misread = ""
		if item.IsLiteral() {
			misread = "+"
		}
	}
	if len(w.Items) == 0 {
		return word.Empty
	}
	if w.AnyOrder {
		text.WriteString(" in any order")
	}
	return text.String()
}

// item writes an item, with quotes if it starts with the given sign.
func (w writer) item(item Item, misread string) string {
	if v := item.Variable; v != nil {
		text := v.Name
		if item.Reversed {
			text += w.power("R")
		}
		if item.Map != nil {
			text = item.Map.Name + "(" + text + ")"
		}
		return text
	}
	names, gap := make([]string, len(item.Unit)), ""
	for i, name := range item.Unit {
		names[i] = w.symbol(name)
		if i == 0 && name == misread || i > 0 && name == "+" {
			names[i] = word.InQuotes(name)
		}
		if word.Fuses(name) {
			gap = " "
		}
	}
	text := strings.Join(names, gap)
	switch {
	case item.IsLiteral():
		return text
	case len(names) > 1:
		text = "(" + text + ")"
	}
	return text + w.power(w.sum(item.Times, ""))
}

// symbol writes a name, in quotes if it is a word or could be read as syntax.
func (w writer) symbol(name string) string {
	declared := slices.ContainsFunc(w.Items, func(item Item) bool {
		return item.Variable != nil && item.Variable.Name == name || item.Map != nil && item.Map.Name == name
	})
	if declared || word.Fuses(name) || strings.ContainsAny(name, Syntax) {
		return word.InQuotes(name)
	}
	if name == "#" {
		return name
	}
	return word.Quote(name)
}

func (w writer) power(exponent string) string {
	if w.typeset && strings.Trim(exponent, Level) == "" {
		raised := []rune(Raised)
		return strings.Map(func(r rune) rune { return raised[strings.IndexRune(Level, r)] }, exponent)
	}
	if len(exponent) > 1 {
		return "^(" + exponent + ")"
	}
	return "^" + exponent
}

// sum writes s with the given gap around its signs.
func (w writer) sum(s Sum, gap string) string {
	var terms []string
	for i, f := range s.Factors {
		switch {
		case f == 1:
			terms = append(terms, w.Counters[i].Name)
		case f != 0:
			terms = append(terms, strconv.Itoa(f)+w.Counters[i].Name)
		}
	}
	if s.Constant > 0 || terms == nil {
		terms = append(terms, strconv.Itoa(s.Constant))
	}
	text := strings.Join(terms, gap+"+"+gap)
	if s.Constant < 0 && !s.IsConstant() {
		text += gap + "-" + gap + strconv.Itoa(-s.Constant)
	}
	return text
}

// bounds writes the counters' conditions. One that is bounded by another goes before that one's own
// condition, as in m > n ≥ 1, and neighbours share theirs, as in n, m ≥ 1.
func (w writer) bounds() []string {
	condition := func(least Sum) string {
		sign := w.sign(" >= ", " ≥ ")
		if least.Constant == 1 && !least.IsConstant() {
			sign, least.Constant = " > ", 0
		}
		return sign + w.sum(least, " ")
	}
	conditions, chained := make([]string, len(w.Counters)), make([]bool, len(w.Counters))
	for i, c := range w.Counters {
		conditions[i] = condition(c.Least)
		j := Sum{Factors: c.Least.Factors}.Lone()
		if j >= 0 && (c.Least.Constant == 0 || c.Least.Constant == 1) && w.Counters[j].Least.IsConstant() {
			conditions[i], chained[j] = conditions[i]+condition(w.Counters[j].Least), true
		}
	}
	var names, kept []string
	for i, c := range w.Counters {
		if !chained[i] {
			names, kept = append(names, c.Name), append(kept, conditions[i])
		}
	}
	return grouped(names, kept)
}

func grouped(names, conditions []string) []string {
	for i, condition := range conditions {
		if i+1 == len(names) || conditions[i+1] != condition {
			names[i] += condition
		}
	}
	return names
}

func (w writer) ranges() []string {
	var names, conditions []string
	for _, v := range w.Variables() {
		text := w.sign(" in ", " ∈ ") + w.list(word.NewClass(v.Symbols...).Names)
		switch {
		case v.Most == Unbounded && v.Least == 0:
			text += "*"
		case v.Most == Unbounded:
			text += w.sign("+", "⁺")
		case v.Least != v.Most:
			text += "?"
		case v.Least != 1:
			text += w.power(strconv.Itoa(v.Least))
		}
		names, conditions = append(names, v.Name), append(conditions, text)
	}
	return grouped(names, conditions)
}

func (w writer) images() (all []string) {
	for _, m := range w.maps() {
		all = append(all, m.Name+": "+w.list(m.From)+w.sign(" -> ", " → ")+w.list(m.To))
	}
	return all
}

// maxListed is the most characters that are listed one by one, as in {a, c, g, t}.
const maxListed = 4

// list writes symbols in their order: in braces, or as a class if they are many sorted characters.
func (w writer) list(names []string) string {
	long := func(name string) bool { return utf8.RuneCountInString(name) > 1 || name == `"` }
	class := word.NewClass(names...)
	if len(names) > maxListed && slices.Equal(class.Names, names) && !slices.ContainsFunc(names, long) {
		return class.String()
	}
	texts := make([]string, len(names))
	for i, name := range names {
		texts[i] = writer{}.symbol(name)
	}
	return "{" + strings.Join(texts, ", ") + "}"
}
