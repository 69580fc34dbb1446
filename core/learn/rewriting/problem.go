package rewriting

import (
	"math/bits"
	"slices"

	"github.com/gramfold/gramfold/core/internal/hashing"
	"github.com/gramfold/gramfold/core/word"
)

// A site is a place in a lemma where something happens or does not: a letter, a gap or the end.
type site struct {
	row         *row  // nil in a site that only pads a block
	left, right int32 // its contexts are the letters before left, and those from right on
	outcome     int32
}

// A chain is a way to read a context, one step after another. Even chains go left and odd ones right.
type chain int

const (
	literal  chain = 2 * iota // the letters, outwards
	skeleton                  // their classes
	beyond                    // the letters past the nearest consonants
	far                       // the letters from the edge of the word, inwards
	distance                  // the number of letters up to the edge
	chains
)

const (
	leftward, rightward = 0, 1
	maxDepth            = 10
	maxDistance         = 16
	edge                = 0 // the value past the end of a word; a letter's is its symbol plus one
)

// reach is how many steps each kind of chain has.
var reach = [chains / 2]int{maxDepth, 6, 4, 6, 1}

func (ch chain) side() int   { return int(ch & 1) }
func (ch chain) kind() chain { return ch &^ 1 }

// room returns how many letters a site has on one side.
func (s *site) room(side int) int {
	if side == leftward {
		return int(s.left)
	}
	return len(s.row.lemma) - int(s.right)
}

// letter returns the letter k places outwards, where k is less than the room.
func (s *site) letter(side, k int) word.Symbol {
	if side == leftward {
		return s.row.lemma[int(s.left)-1-k]
	}
	return s.row.lemma[int(s.right)+k]
}

// nearestVowel returns how many consonants come first on one side of a site.
func (c *classes) nearestVowel(s *site, side int) (k int) {
	for room := s.room(side); k < room && !c.isVowel[s.letter(side, k)]; {
		k++
	}
	return k
}

// value returns what step k of a chain finds at a site.
func (c *classes) value(s *site, ch chain, k int) int {
	side := ch.side()
	room := s.room(side)
	switch ch.kind() {
	case beyond:
		k += c.nearestVowel(s, side)
	case far:
		k = room - 1 - k
	case distance:
		return min(room, maxDistance)
	default:
	}
	switch {
	case k < 0 || k >= room:
		return edge
	case ch.kind() != skeleton:
		return int(s.letter(side, k)) + 1
	case c.isVowel[s.letter(side, k)]:
		return 1
	}
	return 2
}

// A set holds sites, a bit for each.
type set []uint64

func (s set) add(i int) { s[i/64] |= 1 << (i % 64) }

func (s set) meets(t set) bool {
	for k := range s {
		if s[k]&t[k] != 0 {
			return true
		}
	}
	return false
}

// A problem is to predict the outcomes of some sites. Outcome 0 is what happens where no rule applies.
// One value serves for problem after problem, and keeps its memory.
type problem struct {
	*corpus
	style
	sites    []site
	weights  []float64 // of each block of 64 sites
	outcomes []outcome
	forced   []int // for each outcome, how many letters on the right it must name
	numbers  hashing.Table[uint64, int32]

	// columns holds, for each step of each chain, the sites that have each value. A column is made when it is
	// first needed, and so are the sets for tags.
	columns [chains][maxDepth]column
	tagSets column
	arena   []uint64
	work    int // the blocks that were counted for this problem
}

// A column is the sets of sites that have each value of something.
type column struct {
	made   bool
	values []int // those that occur
	sets   []set // by value
}

func (col *column) reset(size int) {
	for _, v := range col.values {
		col.sets[v] = nil
	}
	if col.sets == nil {
		col.sets = make([]set, size)
	}
	col.made, col.values = true, col.values[:0]
}

func (p *problem) put(col *column, value, site int) {
	if col.sets[value] == nil {
		col.sets[value], col.values = p.newSet(), append(col.values, value)
	}
	col.sets[value].add(site)
}

// begin starts a problem with no sites.
func (p *problem) begin(st style) {
	p.style, p.sites, p.weights, p.arena = st, p.sites[:0], p.weights[:0], p.arena[:0]
	p.outcomes, p.forced = append(p.outcomes[:0], outcome{}), append(p.forced[:0], 0)
	p.numbers.Reset()
	p.work = 0
	p.tagSets.made = false
	for ch := range p.columns {
		for k := range p.columns[ch] {
			p.columns[ch][k].made = false
		}
	}
}

// number returns the number of an outcome, which must be followed by the letters after.
func (p *problem) number(o outcome, after word.Word) int32 {
	if o.reads == 0 && len(o.out) == 0 && !o.double {
		return 0
	}
	kind := o.reads * 4
	if o.double {
		kind++
	}
	if o.agrees {
		kind += 2
	}
	hash := hashing.Extend(hashing.Mix(uint64(hashing.Of(after))<<32|uint64(hashing.Of(o.out))), uint64(kind))
	number, seen := p.numbers.Put(hash)
	if !seen {
		*number = int32(len(p.outcomes))
		p.outcomes, p.forced = append(p.outcomes, o), append(p.forced, len(after))
	}
	return *number
}

// add adds a site. Sites of one weight should come together, since a block has one weight.
func (p *problem) add(s site, weight float64) {
	if len(p.sites)%64 != 0 && p.weights[len(p.weights)-1] != weight {
		p.sites = append(p.sites, make([]site, 64-len(p.sites)%64)...)
	}
	if len(p.sites)%64 == 0 {
		p.weights = append(p.weights, weight)
	}
	p.sites = append(p.sites, s)
}

// newSet returns an empty set that lasts until the next problem.
func (p *problem) newSet() set {
	n := len(p.weights)
	if len(p.arena)+n > cap(p.arena) {
		p.arena = make([]uint64, 0, max(min(2*cap(p.arena), 1<<20), 8*n, 256))
	}
	p.arena = p.arena[:len(p.arena)+n]
	s := slices.Clip(p.arena[len(p.arena)-n:])
	clear(s)
	return s
}

func (p *problem) column(ch chain, k int) *column {
	col := &p.columns[ch][k]
	if !col.made {
		col.reset(max(p.outputs.Len(), maxDistance) + 1)
		for i := range p.sites {
			if s := &p.sites[i]; s.row != nil {
				p.put(col, p.value(s, ch, k), i)
			}
		}
	}
	return col
}

// like returns the sites that agree with one at step k of a chain.
func (p *problem) like(s *site, ch chain, k int) set { return p.column(ch, k).sets[p.value(s, ch, k)] }

// withTag returns the sites that have a tag, of which there must be one.
func (p *problem) withTag(tag word.Symbol) set {
	if !p.tagSets.made {
		p.tagSets.reset(p.inputs.Len())
		for i, s := range p.sites {
			if s.row != nil {
				for _, t := range s.row.tags {
					p.put(&p.tagSets, int(t), i)
				}
			}
		}
	}
	return p.tagSets.sets[tag]
}

// A stake is a block of the sites that a rule would mend, and of those that it would spoil.
type stake struct {
	block        int
	mend, spoils uint64
}

// within appends the stakes that lie in a set to kept, which may be stakes[:0], and returns their weights.
func (p *problem) within(kept, stakes []stake, s set) (_ []stake, mended, spoilt float64) {
	p.work += len(stakes) + 4
	for _, st := range stakes {
		st.mend &= s[st.block]
		st.spoils &= s[st.block]
		if st.mend|st.spoils != 0 {
			kept = append(kept, st)
			mended += p.weights[st.block] * float64(bits.OnesCount64(st.mend))
			spoilt += p.weights[st.block] * float64(bits.OnesCount64(st.spoils))
		}
	}
	return kept, mended, spoilt
}
