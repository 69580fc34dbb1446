package page

import (
	"flag"
	"fmt"
	"maps"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/gramfold/gramfold/core/engine"
	"github.com/gramfold/gramfold/core/exercise"
	"github.com/gramfold/gramfold/internal/typescripttest"
)

var update = flag.Bool("update", false, "rewrite the page's message types")

func TestTypeScriptIsCurrent(t *testing.T) {
	module := typescripttest.New(t)
	var head strings.Builder
	head.WriteString("// Generated from core/engine/page, where each field is described. Do not edit:\n")
	head.WriteString("// run `go test ./core/engine/page -run TypeScript -update`.\n\nexport interface Operations {\n")
	for _, name := range slices.Sorted(maps.Keys(operations)) {
		op := operations[name]
		fmt.Fprintf(&head, "  %s: { request: %s; response: %s };\n", name, module.Add(op.request), module.Add(op.response))
	}
	head.WriteString("}\n")
	module.Add(reflect.TypeFor[engine.Fault]())
	module.Add(reflect.TypeFor[Progress]())
	module.Add(reflect.TypeFor[exercise.Answers]())
	module.Check("../../../web/app/engine/messages.ts", head.String(), *update)
}
