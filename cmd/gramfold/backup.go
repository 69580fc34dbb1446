package main

import (
	"context"
	"errors"
	"io"
	"net/http"
	"os"
	"os/signal"
	"syscall"
	"time"

	"github.com/spf13/cobra"

	"github.com/gramfold/gramfold/web/server/bolt"
	"github.com/gramfold/gramfold/web/server/operator"
)

func backup() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "backup FILE",
		Short: "Copy a server's store to a new file, even while it runs",
		Args:  arguments(1, 1),
	}
	data := dataFlag(cmd)
	cmd.RunE = func(_ *cobra.Command, args []string) error {
		if args[0] == "-" || args[0] == "" {
			return errors.New("a backup needs a file's name")
		}
		return data.reach(func(client operator.Client) error {
			dump, err := client.Stream(http.MethodGet, "/dump", nil)
			if err != nil {
				return err
			}
			return writeBackup(args[0], dump)
		}, func() error {
			// A backup made before an upgrade must stay readable by the release before.
			store, err := bolt.OpenAsItIs(data.path)
			if err != nil {
				return err
			}
			defer store.Close()
			dump, w := io.Pipe()
			go func() { w.CloseWithError(store.Dump(w)) }()
			return writeBackup(args[0], dump)
		})
	}
	return cmd
}

// writeBackup breaks off at a signal, so that its draft is removed.
func writeBackup(path string, dump io.ReadCloser) error {
	ctx, release := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	defer release()
	context.AfterFunc(ctx, func() { _ = dump.Close() })
	defer dump.Close()
	err := bolt.WriteBackup(path, dump)
	if err != nil && ctx.Err() != nil {
		return errors.New("the backup was interrupted, and no file was made")
	}
	return err
}

// dumpRoute sends the store. The command writes the file, with its own user's rights.
func dumpRoute(store *bolt.Store) http.HandlerFunc {
	return func(w http.ResponseWriter, _ *http.Request) {
		if err := store.Dump(impatient{w}); err != nil {
			note("gramfold: a backup broke off: %v", err) // The command sees that the dump has no end.
		}
	}
}

// An impatient writer allows a reply any time in all, but gives up on a client that stalls.
type impatient struct{ w http.ResponseWriter }

func (i impatient) Write(p []byte) (int, error) {
	if err := http.NewResponseController(i.w).SetWriteDeadline(time.Now().Add(time.Minute)); err != nil {
		return 0, err
	}
	return i.w.Write(p)
}
