package catalog_test

import (
	"fmt"
	"log"

	"github.com/gramfold/gramfold/core/catalog"
	"github.com/gramfold/gramfold/core/format"
	"github.com/gramfold/gramfold/core/learn"
)

// Auto keeps the best model of the learners that suit the task.
func Example() {
	sample, err := format.ReadSample("+ ab\n+ aabb\n+ aaabbb\n- aab", "", nil)
	if err != nil {
		log.Fatal(err)
	}
	result, err := catalog.Auto.Learn(learn.Task{Sample: sample})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(result.Notes[0])
	// Output: auto chose flat. Its model describes the examples most briefly. It finds nesting as well as loops.
}

func ExampleFind() {
	learner, err := catalog.Find("rpni")
	fmt.Println(learner.Needs, "->", learner.Gives, learner.Needs.Membership, err)
	// Output: labelled strings -> DFA false <nil>
}
