// Package paged holds long lists that grow. A slice that grows by append leaves
// four times its size in old copies, which sets the peak memory of a large run.
package paged

const pageSize = 1 << 10

// A List keeps its items in pages, and never moves one. The zero value is empty.
type List[T any] struct {
	pages  []*[pageSize]T
	length int32
}

// Len returns the number of items.
func (l *List[T]) Len() int32 { return l.length }

// At returns the place of item i.
func (l *List[T]) At(i int32) *T { return &l.pages[uint32(i)/pageSize][uint32(i)%pageSize] }

// Append adds an item.
func (l *List[T]) Append(item T) {
	if int(l.length/pageSize) == len(l.pages) {
		l.pages = append(l.pages, new([pageSize]T))
	}
	*l.At(l.length) = item
	l.length++
}

// Reset empties the list, and keeps its memory.
func (l *List[T]) Reset() { l.length = 0 }
