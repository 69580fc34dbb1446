package main

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"net"
	"net/http"
	"net/url"
	"os"
	"os/signal"
	"path/filepath"
	"sync"
	"syscall"
	"time"

	"github.com/spf13/cobra"

	"github.com/gramfold/gramfold/web/render"
	"github.com/gramfold/gramfold/web/server"
	"github.com/gramfold/gramfold/web/server/bolt"
	"github.com/gramfold/gramfold/web/server/operator"
)

const defaultAddress = "127.0.0.1:8080"

// farewell is how long a stopping server waits for the requests in hand.
const farewell = 8 * time.Second

// hosting holds the flags of serve.
type hosting struct {
	address, site, base, clientHeader string
	data                              *dataFolder
	maxStore                          byteSize
	rate                              int
}

func serve() *cobra.Command {
	h := hosting{maxStore: gigabyte}
	cmd := &cobra.Command{
		Use:   "serve",
		Short: "Serve the page, short links and classes",
		Args:  arguments(0, 0),
		RunE:  func(*cobra.Command, []string) error { return h.run() },
	}
	flags := cmd.Flags()
	flags.StringVar(&h.address, "addr", defaultAddress, "listen at `HOST:PORT`")
	h.data = dataFlag(cmd)
	flags.StringVar(&h.site, "site", "", "serve the site in `DIR`, not the one built in")
	flags.StringVar(&h.base, "base", "", "the page's public `URL`, behind a proxy")
	flags.StringVar(&h.clientHeader, "client-header", "",
		"believe the proxy's `HEADER`, such as X-Forwarded-For, for a client's address")
	flags.IntVar(&h.rate, "rate", server.DefaultRate,
		"let an address store `N` links at once, and as many each ten minutes")
	flags.Var(&h.maxStore, "max-store", "cap the store at `SIZE`, or 0 for no cap; new links and classes stop at 75%")
	return cmd
}

func (h hosting) run() (err error) {
	options, err := h.options()
	if err != nil {
		return err
	}
	listener, err := net.Listen("tcp", h.address)
	if err != nil {
		return fmt.Errorf("%w; choose another address with --addr", err)
	}
	defer listener.Close()
	if err := h.data.settle(); err != nil {
		return err
	}
	store, err := bolt.Open(h.data.path)
	if err != nil {
		return fmt.Errorf("%w; choose another folder with --data", err)
	}
	defer func() { err = errors.Join(err, store.Close()) }()
	store.Cap = int64(h.maxStore)
	services := newServices(store)
	options.Store, options.Extensions = store, services.extensions
	commands, deaf := operator.Listen(h.data.path)

	ctx, release := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	defer release()
	context.AfterFunc(ctx, release) // A second signal does not wait.
	note("Gramfold is at http://%s/", listener.Addr())
	note("Links and classes are kept in %s", filepath.Join(h.data.path, bolt.File))
	if options.Site == nil {
		note("%s", server.NoPage)
	}

	// These outlast the requests in hand, which may wait for them, and end before the store closes.
	background, stop := context.WithCancel(context.Background())
	var running sync.WaitGroup
	defer running.Wait()
	defer stop()
	for _, work := range services.workers {
		running.Go(func() { work(background) })
	}
	running.Go(func() {
		if deaf == nil {
			deaf = serveUntil(background, commands, services.operator)
		}
		if deaf != nil {
			note("gramfold: commands such as backup will work only once this server stops: %v", deaf)
		}
	})
	return serveUntil(ctx, listener, server.New(options))
}

func (h hosting) options() (o server.Options, err error) {
	if h.rate < 1 {
		return o, errors.New("--rate must be at least 1")
	}
	o.Rate = h.rate
	o.Log = logFailure
	o.Draw = func(ctx context.Context, dot string) ([]byte, error) { return render.Picture(ctx, dot, render.SVG) }
	if h.clientHeader != "" {
		o.Client = server.FromHeader(h.clientHeader)
	}
	if h.base != "" {
		base, err := url.Parse(h.base)
		if err != nil || base.Host == "" || base.Scheme != "http" && base.Scheme != "https" {
			return o, fmt.Errorf("--base takes an address such as https://example.org/gramfold/, not %q", h.base)
		}
		o.Base = (&url.URL{Scheme: base.Scheme, Host: base.Host, Path: "/"}).JoinPath(base.Path)
	}
	o.Site, err = openSite(h.site)
	return o, err
}

// openSite returns nil if no folder is named and no site is built in.
func openSite(folder string) (http.Handler, error) {
	site := server.BuiltIn()
	if folder != "" {
		// The source tree has an index.html too, and must not be published by mistake.
		site = os.DirFS(folder)
		if found, err := fs.Glob(site, "assets/*/engine.wasm"); err != nil || len(found) == 0 {
			return nil, fmt.Errorf("%s is not a built site; ./build.sh makes one in build/site", folder)
		}
	}
	if site == nil {
		return nil, nil
	}
	return server.NewSite(site, server.Classes)
}

func serveUntil(ctx context.Context, listener net.Listener, handler http.Handler) error {
	// The time-outs free the connections of clients that have gone or stalled.
	s := &http.Server{
		Handler:           handler,
		ReadHeaderTimeout: 10 * time.Second,
		ReadTimeout:       30 * time.Second,
		WriteTimeout:      5 * time.Minute, // the engine, on a slow line
		IdleTimeout:       2 * time.Minute,
		MaxHeaderBytes:    64 << 10,
	}
	failed := make(chan error, 1)
	go func() { failed <- s.Serve(listener) }()
	select {
	case err := <-failed:
		return err
	case <-ctx.Done():
	}
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), farewell)
	defer cancel()
	if s.Shutdown(ctx) != nil {
		return s.Close()
	}
	return nil
}
