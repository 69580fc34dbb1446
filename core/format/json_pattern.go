package format

import (
	"github.com/gramfold/gramfold/core/format/grammars"
	"github.com/gramfold/gramfold/core/model"
	"github.com/gramfold/gramfold/core/model/pattern"
)

// A pattern is one short line, and is saved as that.
type savedPattern struct {
	header
	Pattern string `json:"pattern"`
}

func savePattern(h header, p *pattern.Pattern) *savedPattern { return &savedPattern{h, p.String()} }

func (s *savedPattern) restore(c *checker) model.Model {
	p, err := grammars.ReadPatternOver(s.Pattern, c.alphabet)
	switch {
	case err != nil:
		c.fail("%v", err)
	case p.Alphabet().Len() > c.alphabet.Len():
		c.fail("its pattern has a symbol that its alphabet lacks")
	}
	return p
}
