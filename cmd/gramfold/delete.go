package main

import (
	"errors"
	"fmt"
	"net/http"

	"github.com/spf13/cobra"

	"github.com/gramfold/gramfold/web/server"
)

// A deletable is a kind of thing that an operator may delete.
type deletable struct {
	name, short string
	// id finds the id in an address.
	id func(string) (string, bool)
}

var deletables = []deletable{
	{"link", "Delete a short link and its picture", server.LinkID},
	{"class", "Delete a class with all its students' work", classID},
}

func deletion() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "delete",
		Short: "Delete a link or a class from a server's store",
		RunE: func(*cobra.Command, []string) error {
			return errors.New("usage: gramfold delete link|class ADDRESS")
		},
	}
	dataFlag(cmd)
	for _, kind := range deletables {
		cmd.AddCommand(kind.command())
	}
	return cmd
}

func (kind deletable) command() *cobra.Command {
	cmd := &cobra.Command{Use: kind.name + " ADDRESS", Short: kind.short, Args: arguments(1, 1)}
	data := dataFlag(cmd)
	cmd.RunE = func(_ *cobra.Command, args []string) error {
		id, ok := kind.id(args[0])
		if !ok {
			// It is not quoted, since it may hold a key.
			return fmt.Errorf("that is neither the id nor an address of a %s", kind.name)
		}
		if err := data.call(http.MethodDelete, "/"+kind.name+"/"+id, nil, nil); err != nil {
			return fmt.Errorf("cannot delete %s %s: %w", kind.name, id, err)
		}
		note("Deleted %s %s", kind.name, id)
		return nil
	}
	return cmd
}
