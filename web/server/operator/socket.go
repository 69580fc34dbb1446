// Package operator carries an operator's commands to the routes that do them:
// through a Unix socket in the data folder while a server holds the store, and
// otherwise within the process. Whoever may open the socket needs no key.
package operator

import (
	"errors"
	"io/fs"
	"net"
	"os"
	"path/filepath"
)

// The socket has a folder of its own, whose mode guards it from the first moment,
// whatever the umask and the data folder's mode.
const (
	socketFolder = "operator"
	socketName   = "socket"
)

// maxPath is what a socket's address holds on macOS and the BSDs. Others hold 4 bytes more.
const maxPath = 103

// Listen opens the socket of a data folder. The caller must hold that folder's
// store, which proves that any socket there was left by a server that died.
func Listen(data string) (net.Listener, error) {
	folder := filepath.Join(data, socketFolder)
	if err := os.Mkdir(folder, 0o700); err != nil && !errors.Is(err, fs.ErrExist) {
		return nil, err
	}
	if err := os.Chmod(folder, 0o700); err != nil {
		return nil, err
	}
	path := filepath.Join(folder, socketName)
	if err := os.Remove(path); err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, err
	}
	l, err := atSocket(data, func(address *net.UnixAddr) (*net.UnixListener, error) {
		return net.ListenUnix("unix", address)
	})
	if err != nil {
		return nil, err
	}
	l.SetUnlinkOnClose(false) // It knows only the short path.
	return listener{l, path}, nil
}

type listener struct {
	net.Listener
	path string
}

func (l listener) Close() error {
	err := l.Listener.Close()
	if err == nil {
		_ = os.Remove(l.path) // The next server would remove it.
	}
	return err
}

// Dial fails if no server listens in a data folder.
func Dial(data string) (net.Conn, error) {
	return atSocket(data, func(address *net.UnixAddr) (net.Conn, error) { return net.Dial("unix", address.Name) })
}

// atSocket reaches a socket whose path is too long through a symbolic link.
func atSocket[T any](data string, use func(*net.UnixAddr) (T, error)) (none T, err error) {
	// A relative path that starts with @ would name a socket outside the file system.
	folder, err := filepath.Abs(filepath.Join(data, socketFolder))
	if err != nil {
		return none, err
	}
	if len(filepath.Join(folder, socketName)) > maxPath {
		short, err := os.MkdirTemp("", "gf")
		if err != nil {
			return none, err
		}
		defer os.RemoveAll(short)
		link := filepath.Join(short, "l")
		if err := os.Symlink(folder, link); err != nil {
			return none, err
		}
		folder = link
	}
	return use(&net.UnixAddr{Net: "unix", Name: filepath.Join(folder, socketName)})
}
