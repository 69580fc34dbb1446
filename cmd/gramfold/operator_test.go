//go:build unix

package main

import (
	"bytes"
	"errors"
	"fmt"
	"maps"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"syscall"
	"testing"

	"github.com/gramfold/gramfold/web/server/bolt"
	"github.com/gramfold/gramfold/web/server/servertest"
)

// operate runs a command that must exit with code and print want, and returns all that it printed.
func operate(t *testing.T, data string, code int, want string, args ...string) string {
	t.Helper()
	cmd := exec.Command("gramfold", append(args, "--data", data)...)
	out, _ := cmd.CombinedOutput()
	if cmd.ProcessState.ExitCode() != code || !strings.Contains(string(out), want) {
		t.Fatalf("%v gave %v and %q, want %d and %q", args, cmd.ProcessState, out, code, want)
	}
	return string(out)
}

func TestABackupUnderWritesIsRestored(t *testing.T) {
	data, restored := filepath.Join(t.TempDir(), strings.Repeat("deep", 40)), t.TempDir()
	p, acknowledged := startServer(t, data, "--rate", "1000000"), map[string]string{}
	var lock sync.Mutex
	var writers sync.WaitGroup
	busy := make(chan struct{})
	for writer := range 4 {
		writers.Go(func() {
			for n := writer; ; n += 4 {
				fragment := servertest.Numbered(n, 3000)
				id, err := p.Shorten(fragment)
				if err != nil {
					return
				}
				lock.Lock()
				if acknowledged[id] = fragment; len(acknowledged) == 100 {
					close(busy)
				}
				lock.Unlock()
			}
		})
	}
	<-busy
	lock.Lock()
	before := maps.Clone(acknowledged)
	lock.Unlock()
	operate(t, data, 0, "", "backup", filepath.Join(restored, bolt.File))
	operate(t, data, 2, "replaces nothing", "backup", filepath.Join(data, bolt.File))
	operate(t, data, 2, "cannot write", "backup", filepath.Join(restored, "absent", "copy"))
	_ = p.Stop(os.Kill)
	writers.Wait()
	if left, _ := os.ReadDir(restored); len(left) != 1 {
		t.Errorf("the backup left %v", left)
	}
	holds(t, startServer(t, restored), before)

	// The killed server's socket stops neither a command nor the next server.
	restored = t.TempDir()
	operate(t, data, 0, "", "backup", filepath.Join(restored, bolt.File))
	holds(t, startServer(t, restored), acknowledged)
	startServer(t, data)
	if _, err := servertest.Start(limitedServer("unlimited", data)); err == nil {
		t.Error("two servers share a store")
	}
	operate(t, data, 0, "", "backup", filepath.Join(restored, "copy"))
}

func TestABackupOnAFullDiskLeavesNothing(t *testing.T) {
	data, folder := t.TempDir(), t.TempDir()
	startServer(t, data).Post(t, http.StatusOK, servertest.Numbered(0, 200_000))
	out, err := exec.Command("sh", "-c", `ulimit -f 128 && exec gramfold backup "$0/copy" --data "$1"`, folder, data).
		CombinedOutput()
	if left, _ := os.ReadDir(folder); err == nil || len(left) > 0 || !bytes.Contains(out, []byte("cannot write")) {
		t.Errorf("got %q and %v, and left %v", out, err, left)
	}
}

func TestADeletedLinkIsGoneByEveryAddress(t *testing.T) {
	withPictures(t)
	data := t.TempDir()
	p := startServer(t, data)
	base, kept := string(p.Host), p.Store(t, servertest.Typed("re", "b"))
	state := servertest.Typed("re", "a")
	id := p.Store(t, state)
	for _, address := range []string{
		id, strings.ToUpper(id), base + "s/" + id + "/", base + "s/" + id + "?embed", base + "s/" + id + ".svg",
		base + "api/links/" + id, base + "#s=" + id, base + "#" + servertest.Fragment(state),
	} {
		p.Get(t, http.StatusOK, "s/"+p.Store(t, state)+".svg")
		operate(t, data, 0, "Deleted link "+id, "delete", "link", address)
		for _, path := range []string{"s/" + id, "s/" + id + ".svg", "api/links/" + id} {
			p.Get(t, http.StatusNotFound, path)
		}
	}
	operate(t, data, 2, "no link has this id", "delete", "link", id)
	operate(t, data, 2, "neither the id nor", "delete", "link", base)
	p.Want(t, http.StatusMethodNotAllowed, http.MethodDelete, "link/"+kept, "")
	p.Get(t, http.StatusNotFound, "dump")
	if err := p.Stop(syscall.SIGTERM); err != nil {
		t.Error(err)
	}
	operate(t, data, 0, fmt.Sprint("Deleted link ", kept), "delete", "link", kept)
	startServer(t, data).Get(t, http.StatusNotFound, "s/"+kept)
}

func TestABackupKeepsAnOlderFormat(t *testing.T) {
	data := t.TempDir()
	live, copied := filepath.Join(data, bolt.File), filepath.Join(data, "copy")
	old, err := exec.Command("gzip", "-dc", "../../web/server/bolt/testdata/format1.db.gz").Output()
	if err := errors.Join(err, os.WriteFile(live, old, 0o600)); err != nil {
		t.Fatal(err)
	}
	operate(t, data, 0, "", "backup", copied)
	after, _ := os.ReadFile(live)
	backup, _ := os.ReadFile(copied)
	if !bytes.Equal(after, old) || !bytes.Contains(backup, []byte("version1")) {
		t.Error("the store or its backup has left format 1")
	}
}
