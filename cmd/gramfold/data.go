package main

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/spf13/cobra"

	"github.com/gramfold/gramfold/web/server/bolt"
	"github.com/gramfold/gramfold/web/server/operator"
)

// A dataFolder is the value of --data: where a server keeps its store.
type dataFolder struct{ path string }

// dataFlag gives a command --data.
func dataFlag(cmd *cobra.Command) *dataFolder {
	d := &dataFolder{}
	cmd.Flags().StringVar(&d.path, "data", "", "the store is in `DIR` (default: gramfold in your configuration folder)")
	return d
}

func (d *dataFolder) settle() error {
	if d.path != "" {
		return nil
	}
	folder, err := os.UserConfigDir()
	if err != nil {
		return fmt.Errorf("%w; choose a folder with --data", err)
	}
	d.path = filepath.Join(folder, "gramfold")
	return nil
}

// reach runs served if a server runs on the folder, and otherwise alone. Only serve
// makes a store, so that a mistyped folder is an error.
func (d *dataFolder) reach(served func(operator.Client) error, alone func() error) error {
	if err := d.settle(); err != nil {
		return err
	}
	if client, err := operator.Connect(d.path); err == nil {
		return served(client)
	}
	if _, err := os.Stat(filepath.Join(d.path, bolt.File)); errors.Is(err, fs.ErrNotExist) {
		return fmt.Errorf("%s holds no store; name the server's folder with --data, or run gramfold serve once", d.path)
	}
	return alone()
}

// call asks one of the operator's routes, whether or not a server runs. See [operator.Client.Call].
func (d *dataFolder) call(method, path string, in, out any) error {
	ask := func(client operator.Client) error { return client.Call(method, path, in, out) }
	return d.reach(ask, func() error {
		store, err := bolt.Open(d.path)
		if err != nil {
			return err
		}
		err = ask(operator.InProcess(newServices(store).operator))
		return errors.Join(err, store.Close())
	})
}
