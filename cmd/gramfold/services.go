package main

import (
	"context"
	"encoding/json"
	"errors"
	"net/http"
	"time"

	"go.etcd.io/bbolt"
	"golang.org/x/time/rate"

	"github.com/gramfold/gramfold/web/server"
	"github.com/gramfold/gramfold/web/server/bolt"
	"github.com/gramfold/gramfold/web/server/class"
	"github.com/gramfold/gramfold/web/server/lti"
)

// services is all that works on one store.
type services struct {
	// extensions add the public routes.
	extensions []server.Extension
	// operator holds the routes of the operator's commands, which the public never reaches.
	operator *http.ServeMux
	// workers run beside a server, until their context ends.
	workers []func(context.Context)
}

func newServices(store *bolt.Store) *services {
	tool := lti.New(store, logFailure)
	classes := class.New(store, class.Options{Gradebook: tool.Outbox, Log: logFailure})
	s := &services{
		extensions: []server.Extension{classes.Routes, tool.Routes},
		operator:   http.NewServeMux(),
		workers:    []func(context.Context){classes.Run, tool.Outbox.Run},
	}
	tool.Operate(s.operate)
	s.operator.Handle("GET /dump", dumpRoute(store))
	s.operate("DELETE /link/{id}", func(r *http.Request) (any, error) { return nil, store.Delete(r.PathValue("id")) })
	s.operate("GET /inventory", func(*http.Request) (any, error) { return takeInventory(store) })
	s.operate("DELETE /class/{id}", func(r *http.Request) (any, error) {
		err := store.UpdatePastCap(func(tx *bbolt.Tx) error { return classes.Delete(tx, r.PathValue("id")) })
		if errors.Is(err, class.ErrAbsent) {
			err = errors.New("no class has this id") // Its own words are for students.
		}
		return nil, err
	})
	return s
}

// operate adds an operator's route. Unlike the public, the operator is told why it failed.
func (s *services) operate(pattern string, do func(*http.Request) (any, error)) {
	s.operator.HandleFunc(pattern, func(w http.ResponseWriter, r *http.Request) {
		result, err := do(r)
		if err != nil {
			http.Error(w, err.Error(), http.StatusUnprocessableEntity)
			return
		}
		_ = json.NewEncoder(w).Encode(result) // The command has gone.
	})
}

// fullNotes keeps a full store from filling the log too.
var fullNotes = rate.Sometimes{Interval: time.Minute}

func logFailure(err error) {
	if !errors.Is(err, server.ErrFull) {
		note("gramfold: %v", err)
		return
	}
	fullNotes.Do(func() {
		note("gramfold: a write was refused for lack of room; raise --max-store, or delete classes or links")
	})
}
