package class

import (
	"flag"
	"reflect"
	"testing"

	"github.com/gramfold/gramfold/internal/typescripttest"
)

var update = flag.Bool("update", false, "rewrite the page's message types")

func TestTypeScriptIsCurrent(t *testing.T) {
	module := typescripttest.New(t)
	module.Engine = "../engine/messages.ts"
	for _, body := range []any{
		Created{}, Rules{}, View{}, Sketch{}, Progress{}, Joining{}, Joined{}, Submission{}, Question{},
		Marks{}, Script{},
	} {
		module.Add(reflect.TypeOf(body))
	}
	const head = "// Generated from web/server/class/messages.go, where each field is described. Do not edit:\n" +
		"// run `go test ./web/server/class -run TypeScript -update`.\n"
	module.Check("../../app/class/messages.ts", head, *update)
}
