package rewrite

import (
	"errors"
	"slices"
)

// Check returns what keeps r from being a rule, for one who reads it from a file.
func (r *Rule) Check() error {
	starred := func(it Item) bool { return it.Star }
	twoStars := func(c Context) bool {
		return slices.ContainsFunc(c.Items[slices.IndexFunc(c.Items, starred)+1:], starred)
	}
	copies := slices.Contains(r.To, Copy)
	switch {
	case slices.ContainsFunc(r.From, starred):
		return errors.New("a star can stand only in a context, after the /")
	case twoStars(r.Left) || twoStars(r.Right):
		return errors.New("each side of a context can have only one star")
	case copies && len(r.From) == 0:
		return errors.New(Same + " copies the first symbol before the arrow, and this rule has none")
	case r.Slot != 0 && (copies || len(r.From) > 0 && !r.Ending()):
		return errors.New("only an insertion, or an ending that copies nothing, can have a slot")
	}
	return nil
}
