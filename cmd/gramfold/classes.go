package main

import (
	"fmt"
	"net/http"
	"net/url"
	"os"
	"path"
	"slices"
	"strings"
	"text/tabwriter"
	"time"

	"github.com/spf13/cobra"
	"go.etcd.io/bbolt"

	"github.com/gramfold/gramfold/core/word"
	"github.com/gramfold/gramfold/web/server"
	"github.com/gramfold/gramfold/web/server/bolt"
	"github.com/gramfold/gramfold/web/server/class"
)

// An inventory is what a store holds. Its cap is known only to a running server.
type inventory struct {
	Classes   []class.Summary
	Used, Cap byteSize
}

func takeInventory(store *bolt.Store) (held inventory, err error) {
	err = store.View(func(tx *bbolt.Tx) (err error) {
		held.Used, held.Cap = byteSize(bolt.Used(tx)), byteSize(store.Cap)
		held.Classes, err = class.List(tx)
		return err
	})
	slices.SortStableFunc(held.Classes, func(a, b class.Summary) int { return a.Created.Compare(b.Created) })
	return held, err
}

func classes() *cobra.Command {
	cmd := &cobra.Command{Use: "classes", Short: "List the classes in a server's store", Args: arguments(0, 0)}
	data := dataFlag(cmd)
	cmd.RunE = func(*cobra.Command, []string) error {
		var held inventory
		if err := data.call(http.MethodGet, "/inventory", nil, &held); err != nil {
			return err
		}
		return held.print()
	}
	return cmd
}

func (held inventory) print() error {
	table := tabwriter.NewWriter(os.Stdout, 0, 0, 2, ' ', 0)
	fmt.Fprintln(table, "ID\tMADE\tSTUDENTS\tJOIN BY\tTITLE")
	for _, c := range held.Classes {
		entry := "link"
		if c.Platform {
			entry = "LTI"
		}
		// A title is a stranger's text, and must not steer the terminal.
		fmt.Fprintf(table, "%s\t%s\t%d\t%s\t%s\n",
			c.ID, c.Created.Format(time.DateOnly), c.Students, entry, word.Escaped(c.Title))
	}
	err := table.Flush()
	if held.Cap > 0 {
		note("The store uses %v of %v", held.Used, held.Cap)
	} else {
		note("The store uses %v", held.Used)
	}
	return err
}

// classID finds a class's id in any address of it. It takes a bare id too.
func classID(text string) (id string, ok bool) {
	address, err := url.Parse(strings.TrimSpace(text))
	if err != nil {
		return "", false
	}
	id = path.Base(address.Path)
	if fields, _ := url.ParseQuery(address.Fragment); fields.Has("class") { // Another field may be damaged.
		id = fields.Get("class")
	}
	id = server.ReadID(id)
	return id, server.IsID(id)
}
