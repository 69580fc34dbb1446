package probing

import (
	"slices"
	"strings"
	"unicode"

	"github.com/gramfold/gramfold/core/learn/probing/tokens"
	"github.com/gramfold/gramfold/core/word"
)

// This file guesses what no seed has, from what many languages do. The teacher confirms each guess.

// operators tries the customary operators that no seed has, beside those of an expression. Each of these
// is the occasion once, the largest set first.
func (s *survey) operators() {
	var best []edge
	for _, q := range s.live {
		for _, e := range s.sorts(q) {
			signs := slices.DeleteFunc(slices.Clone(q.edges), func(f edge) bool {
				return f.to != e.to || f.literal == nil || f.gap || f.kind != tokens.Sign
			})
			if (s.expression == nil || q.pool == s.phrase && q.accepts && !e.to.accepts) && len(signs) > max(1, len(best)) &&
				!slices.ContainsFunc(signs, func(f edge) bool { return s.triedSigns.Has(f.id) }) {
				best = signs
			}
		}
	}
	if best == nil {
		return
	}
	for _, e := range best {
		s.triedSigns.Add(e.id)
	}
	singles, fitting := 0, 0
	for _, w := range s.lexer.Operators() {
		if len(w) > 1 && 4*fitting > 3*singles { // Nearly any sign fits, and so will any two.
			break
		}
		var apart []edge
		for i := range w {
			apart = append(apart, edge{label: s.sign(w[i : i+1])})
		}
		e := edge{best[0].from, s.sign(w), best[0].to}
		fits := func() bool { return s.ask(s.apart(e), s.whetherEdge(e)) }
		if len(w) == 1 {
			singles, fitting = singles+1, fitting+count(fits())
		}
		if !strings.ContainsRune(separators, s.lexer.Rune(w[0])) && !s.leads(e.from, apart, e.to) &&
			fits() && s.admits(e) && !s.takesJunk(e.from, e.example(), e.to) {
			if s.add(e); e.literal.seeds == 0 {
				e.beside = best[0].label
			}
			s.added++
		}
	}
	s.connectives(best[0])
	s.version++
}

// connectives tries the operators that are words, such as and, beside one that is a sign.
func (s *survey) connectives(sign edge) {
	for _, family := range []string{"and", "AND"} {
		for _, w := range s.siblingsOf(family) {
			e := edge{sign.from, s.literal(s.spellingOf(token{kind: tokens.Name}, w)), sign.to}
			if e.from.isLoose() && e.literal.seeds == 0 && !s.has(e.from, e) && s.admits(e) &&
				!s.takes(e.from, e.across(plain(slices.Concat(w, w)), e.to.tests[0]), s.whetherNames) {
				s.triedWords.Add(e.id)
				s.add(e)
				s.added, e.beside = s.added+1, sign.label
			}
		}
	}
}

func (l *learning) sign(w word.Word) *label {
	return l.literal(l.spellingOf(token{kind: tokens.Sign}, w))
}

// siblings lists keywords that stand in the same places.
var siblings = []string{
	"true false null nil none", "yes no on off", "and or xor", "asc desc", "in is like", "break continue",
	"if while until",
}

// words tries the siblings of a keyword beside it, in its case.
func (s *survey) words() {
	for _, q := range s.live {
		for _, e := range s.edges[q.id] {
			if e.keyword == nil || e.kind != tokens.Name || e.glued || s.triedWords.Has(e.id) {
				continue
			}
			s.triedWords.Add(e.id)
			for _, w := range s.siblingsOf(s.teacher.Alphabet().Plain(e.keyword.word)) {
				sibling := s.spellingOf(token{kind: tokens.Name}, w)
				f := edge{q, s.literal(sibling), e.to}
				if slices.ContainsFunc(q.edges, func(g edge) bool { return g.has(sibling) }) || !s.admits(f) {
					continue
				}
				sibling.tightBefore = sibling.tightBefore || e.keyword.tightBefore
				sibling.tightAfter = sibling.tightAfter || e.keyword.tightAfter
				s.triedWords.Add(f.id)
				s.add(f)
				s.added++
			}
		}
	}
}

func (l *learning) siblingsOf(keyword string) (words []word.Word) {
	for _, family := range siblings {
		if names := strings.Fields(family); slices.Contains(names, strings.ToLower(keyword)) {
			for _, name := range names {
				if keyword == strings.ToUpper(keyword) {
					name = strings.ToUpper(name)
				} else if unicode.IsUpper(rune(keyword[0])) {
					name = strings.ToUpper(name[:1]) + name[1:]
				}
				if w := l.lexer.Spelling(name); w != nil {
					words = append(words, w)
				}
			}
		}
	}
	return words
}

// affixes guesses, in an expression, a sign before an operand, and brackets in its place or after it.
func (s *survey) affixes() {
	var groups []*label
	for _, q := range s.live {
		for _, e := range s.edges[q.id] {
			if q.pool == s.phrase && e.entry != nil && !e.isBare() && !slices.Contains(groups, e.label) {
				groups = append(groups, e.label)
			}
		}
	}
	for _, q := range s.live {
		for _, e := range s.edges[q.id] {
			if q.pool != s.phrase || e.class == nil || e.kind != tokens.Name || e.class.Keyword {
				continue
			}
			for _, b := range groups {
				s.guess(edge{q, b, e.to})
				s.guess(edge{e.to, b, e.to})
			}
			for _, sign := range "-!~" {
				if w := s.lexer.Spelling(string(sign)); w != nil {
					s.guess(edge{q, s.sign(w), q})
				}
			}
		}
	}
	s.tryAll(s.admits)
}

// joints guesses that an operator joins two of what stands between keywords. It is tried once
// after the shortest, and if it fits, after the others.
func (s *survey) joints() {
	if s.expression != nil {
		return
	}
	var entries []*state
	for _, q := range s.live {
		for _, e := range s.edges[q.id] {
			if e.bracket == s.bare && !slices.Contains(entries, e.entry) {
				entries = append(entries, e.entry)
			}
		}
	}
	for _, entry := range entries {
		var ends []edge
		for _, q := range s.near(entry, false) {
			ends = append(ends, slices.DeleteFunc(s.sorts(q), func(e edge) bool { return !e.to.accepts })...)
		}
		if len(ends) == 0 || s.triedEntries.Has(entry.id) {
			continue
		}
		s.triedEntries.Add(entry.id)
		for _, w := range s.lexer.Operators() {
			for _, e := range ends {
				path := []edge{e, {from: e.to, label: s.sign(w)}}
				if space := s.lexer.Gap(tokens.Space); space != nil && !e.to.isLoose() {
					gap := edge{from: e.to, label: s.literal(s.spellingOf(token{gap: true}, space))}
					path = []edge{e, gap, path[1], gap}
				}
				if s.leads(e.from, path, entry) || !s.admitsPath(e.from, path, entry) ||
					s.takesJunk(e.from, textOfPath(path), entry) {
					break
				}
				s.copyPath(e.from, path, entry)
				s.added++
			}
		}
	}
}

// takesJunk reports whether a text ends with the start of a comment, or with plain text.
func (l *learning) takesJunk(from *state, t text, to *state) bool {
	return l.takes(from, slices.Concat(t, plain(l.lexer.Junk()), to.then(to.tests[0])), l.whetherEnclosure)
}

// maxItem is the most edges in the item of a list that no seed has.
const maxItem = 3

// lists guesses that what follows a bracket or a keyword may come again after a comma.
func (s *survey) lists() {
	comma := s.lexer.Spelling(",")
	if comma == nil {
		return
	}
	var trials []trial
	var extend func(path []edge)
	extend = func(path []edge) {
		last := path[len(path)-1]
		if q := last.to; len(path) > 1 && last.keyword == nil && !last.gap && q.generation == 0 {
			if t := (trial{last.from, q, slices.Concat([]edge{last, {q, s.sign(comma), path[1].from}}, path[1:])}); s.isNew(t) {
				trials = append(trials, t)
			}
		}
		for _, e := range s.sorts(last.to) {
			if len(path) <= maxItem && s.seen[e] && e.from != e.to {
				extend(append(slices.Clone(path), e))
			}
		}
	}
	s.index()
	for _, q := range s.live {
		opens := slices.ContainsFunc(s.labels, func(b *label) bool { return b.entry == q }) ||
			slices.ContainsFunc(s.into[q.id], func(e edge) bool { return e.keyword != nil && e.kind == tokens.Name })
		if opens && (q.pool == s.bare || q.pool == s.block) {
			extend([]edge{{to: q}})
		}
	}
	s.tryPaths(trials)
}
