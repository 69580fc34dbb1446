package smallest_test

import (
	"fmt"

	"github.com/gramfold/gramfold/core/format"
	"github.com/gramfold/gramfold/core/learn"
	"github.com/gramfold/gramfold/core/learn/smallest"
)

func Example() {
	sample, _ := format.ReadSample("ab\naab\nbab\nabab\nbbab\nbaaab", "a\nb\nba\nabb\naba\nbbb", nil)
	result, _ := smallest.Expression.Learn(learn.Task{Sample: sample})
	text, _ := format.Write("re", result.Language())
	fmt.Print(text)
	// Output: (a|b)*ab
}
