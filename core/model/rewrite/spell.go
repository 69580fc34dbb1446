package rewrite

import (
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/gramfold/gramfold/core/model"
	"github.com/gramfold/gramfold/core/word"
)

// The notation of rules, which a [Speller] writes and package format reads.
const (
	Nothing  = "∅"
	SlashedO = "Ø"        // is often typed for Nothing, and so is a letter on its own only in quotes
	Same     = model.Same // is [Copy]
	AnyClass = "any"      // has every symbol, unless it is defined otherwise
	// Marks are the characters that are symbols only in quotes.
	Marks = `/_#*=<>[](){}|,∅"“`
)

// Numbering matches the number of a line in a list, which a reader skips.
var Numbering = regexp.MustCompile(`^\(?[0-9]+[.)](\s+|$)`)

// Keywords are the words that are not cut into symbols. The last two are no class unless they are defined,
// but one who writes them does not mean their letters.
var Keywords = []string{"if", "slot", "except", "symbols", "outputs", AnyClass, "vowel", "consonant"}

// Keyword returns a word as it would stand in [Keywords]: one may have capitals, or a colon after it.
func Keyword(text string) string { return strings.ToLower(strings.TrimSuffix(text, ":")) }

// Shorthands are what other notations write in a context, with what to do here. On their own they are
// symbols only in quotes.
var Shorthands = map[string]string{
	"V": `add a line such as "V = [aeiou]"`, "C": `add a line such as "C = [^aeiou]"`,
	"^": "write # for the edge of the word", "$": "write # for the edge of the word",
}

// A Line is a rule or an exception, as text.
type Line struct {
	From, To string
	Context  string // "consonant _ #", or "" for anywhere
	Slot     int
	Tags     string // "PST;V", or ""
}

// Right returns all that follows the arrow.
func (l Line) Right() string {
	text := l.To
	if l.Context != "" {
		text += " / " + l.Context
	}
	if l.Slot != 0 {
		text += " slot " + strconv.Itoa(l.Slot)
	}
	if l.Tags != "" {
		text += " if " + l.Tags
	}
	return text
}

func (l Line) String() string { return l.From + " → " + l.Right() }

// A Speller writes the parts of some rules so that they read back, whatever their symbols are.
type Speller struct {
	m     *Rules
	named []*Class // in the order of their first use
}

// Speller returns the speller of the rules of m.
func (m *Rules) Speller() *Speller {
	s := &Speller{m: m}
	for _, class := range m.Classes() {
		if IsClassName(class.Name) && s.class(class.Name) == nil {
			s.named = append(s.named, class)
		}
	}
	return s
}

// Classes returns the classes that the rules use, in the order of their first use.
func (m *Rules) Classes() (classes []*Class) {
	seen := map[*Class]bool{nil: true}
	for _, r := range m.rules {
		for _, items := range [][]Item{r.From, r.Left.Items, r.Right.Items} {
			for _, it := range items {
				if !seen[it.Class] {
					seen[it.Class], classes = true, append(classes, it.Class)
				}
			}
		}
	}
	return classes
}

// IsClassName reports whether a class can be defined under a name. Others are written out where they are used.
func IsClassName(name string) bool {
	odd := func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) }
	return name != "" && !strings.ContainsFunc(name, odd) && !word.SpellsEmpty(name) &&
		!slices.Contains(Keywords[:slices.Index(Keywords, AnyClass)], Keyword(name))
}

func (s *Speller) class(name string) *Class {
	if i := slices.IndexFunc(s.named, func(c *Class) bool { return c.Name == name }); i >= 0 {
		return s.named[i]
	}
	return nil
}

// Definitions returns the name and the members of each class that the rules call by name.
func (s *Speller) Definitions() (all [][2]string) {
	for _, class := range s.named {
		if members := s.members(class); class.Name != AnyClass || members != "[^]" {
			all = append(all, [2]string{class.Name, members})
		}
	}
	return all
}

// members writes a class in brackets. A class is of letters, so it says nothing of tags.
func (s *Speller) members(c *Class) string {
	class := s.m.inputs.ClassOf(c.Members)
	class.Names = slices.DeleteFunc(class.Names, func(name string) bool { return s.m.isTag[s.m.inputs.Symbol(name)] })
	return hideQuotes.Replace(class.String())
}

// hideQuotes keeps a quote in a class from seeming to open a name, to a reader that looks for arrows.
var hideQuotes = strings.NewReplacer(`\\`, `\\`, `\"`, `\x22`)

// Rule spells a rule.
func (s *Speller) Rule(r Rule) Line {
	context := slices.Concat(s.items(r.Left.Items), []string{"_"}, s.items(r.Right.Items))
	for i, piece := range context {
		if name := strings.TrimSuffix(piece, "*"); Shorthands[name] != "" && s.class(name) == nil {
			context[i] = word.InQuotes(name) + piece[len(name):]
		}
	}
	if r.Left.Edge {
		context = slices.Insert(context, 0, "#")
	}
	if r.Right.Edge {
		context = append(context, "#")
	}
	line := Line{From: side(s.items(r.From)), To: side(s.output(r.To)), Slot: r.Slot, Tags: s.tags(r.Tags)}
	if len(context) > 1 {
		line.Context = strings.Join(context, " ")
	}
	return line
}

// Exception spells an exception.
func (s *Speller) Exception(e Exception) Line {
	tags := s.m.leadingTags(e.In)
	from := s.Symbols(s.m.inputs.Spell(e.In[len(tags):]))
	return Line{From: side(from), To: side(s.output(e.Out)), Tags: s.tags(tags)}
}

func (m *Rules) leadingTags(w word.Word) word.Word {
	n := 0
	for n < len(w) && m.isTag[w[n]] {
		n++
	}
	return w[:n]
}

func side(pieces []string) string {
	if len(pieces) == 0 {
		return Nothing
	}
	return strings.Join(pieces, " ")
}

func (s *Speller) tags(tags word.Word) string {
	features := s.m.inputs.Spell(tags)
	for i := range features {
		_, feature := word.LemmaAndTags(features[i : i+1])
		features[i] = word.Quote(feature, ";")
	}
	return strings.Join(features, ";")
}

func (s *Speller) items(items []Item) (pieces []string) {
	var run []string
	for _, it := range items {
		literal := it.Class == nil && it.Symbol != s.m.inputs.Other()
		if literal && !it.Star {
			run = append(run, s.m.inputs.Name(it.Symbol))
			continue
		}
		var text string
		switch class := it.class(); {
		case literal:
			text = s.symbol(s.m.inputs.Name(it.Symbol))
		case s.class(class.Name) != nil && slices.Equal(s.class(class.Name).Members, class.Members):
			text = class.Name
		default:
			text = s.members(class)
		}
		if it.Star {
			text += "*"
		}
		pieces, run = append(append(pieces, s.Symbols(run)...), text), nil
	}
	return append(pieces, s.Symbols(run)...)
}

func (s *Speller) output(w word.Word) (pieces []string) {
	for i := slices.Index(w, Copy); i >= 0; i = slices.Index(w, Copy) {
		pieces, w = append(append(pieces, s.Symbols(s.m.outputs.Spell(w[:i]))...), Same), w[i+1:]
	}
	return append(pieces, s.Symbols(s.m.outputs.Spell(w))...)
}

// Symbols spells a row of symbols, as pieces that need spaces between them. Letters are joined, unless
// they would then be a word of the notation.
func (s *Speller) Symbols(names []string) (pieces []string) {
	for len(names) > 0 {
		n := slices.IndexFunc(names, func(name string) bool { return !s.joins(name) })
		if n < 0 {
			n = len(names)
		}
		if run := strings.Join(names[:n], ""); n > 0 && !s.reserved(run) {
			pieces, names = append(pieces, run), names[n:]
			continue
		}
		for _, name := range names[:max(n, 1)] {
			pieces = append(pieces, s.symbol(name))
		}
		names = names[max(n, 1):]
	}
	return pieces
}

func (s *Speller) symbol(name string) string {
	if s.joins(name) && !s.reserved(name) {
		return name
	}
	return word.InQuotes(name)
}

// joins reports whether a symbol can stand bare among other letters.
func (s *Speller) joins(name string) bool {
	return !word.Fuses(name) && !strings.ContainsAny(name, Marks) && s.class(name) == nil &&
		word.Quote(name+name) == name+name
}

func (s *Speller) reserved(text string) bool {
	return word.SpellsEmpty(text) || text == SlashedO || slices.Contains(Keywords, Keyword(text)) ||
		s.class(text) != nil || Numbering.MatchString(text)
}

// Heading implements [model.RuleSet].
func (m *Rules) Heading() string { return "Rewrite rules" }

// NumRules implements [model.RuleSet]. It counts the exceptions too.
func (m *Rules) NumRules() int { return len(m.rules) + len(m.exceptions) }

// Main implements [model.Ordered]. It has no exceptions.
func (m *Rules) Main(n int) model.RuleSet {
	places := make([]int, len(m.rules))
	for i := range places {
		places[i] = i
	}
	slices.SortStableFunc(places, func(i, j int) int { return m.rules[j].Covers - m.rules[i].Covers })
	var rules []Rule
	for _, i := range slices.Sorted(slices.Values(places[:min(n, len(places))])) {
		rules = append(rules, m.rules[i])
	}
	return New(m.inputs, m.outputs, rules, nil)
}

// ListRules implements [model.RuleSet]. The exceptions come after the rules, and then the classes.
func (m *Rules) ListRules(_ model.Speller, add func(left, right string)) {
	s := m.Speller()
	for _, r := range m.rules {
		line := s.Rule(r)
		add(line.From, line.Right())
	}
	for _, e := range m.exceptions {
		line := s.Exception(e)
		add("except "+line.From, line.Right())
	}
	if m.NumRules() == 0 {
		add(AnyClass, Same)
	}
	for _, d := range s.Definitions() {
		add("class "+d[0], d[1])
	}
}
