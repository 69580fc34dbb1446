package paged

import "testing"

func TestItemsStayWhereTheyAre(t *testing.T) {
	var l List[int32]
	for round := range int32(2) {
		l.Reset()
		l.Append(round)
		first := l.At(0)
		for i := int32(1); i <= 3*pageSize; i++ {
			l.Append(round + i)
		}
		if l.Len() != 3*pageSize+1 || len(l.pages) != 4 || first != l.At(0) {
			t.Fatalf("%d items in %d pages, or the first has moved", l.Len(), len(l.pages))
		}
		for i := range l.Len() {
			if *l.At(i) != round+i {
				t.Fatalf("item %d is %d", i, *l.At(i))
			}
		}
	}
}
