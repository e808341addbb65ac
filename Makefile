PROGRAM := build/gaborscope
SETUP := bash resources/packaging/setup.sh

.PHONY: build run demo test lint clean

build:
	@$(SETUP) build
	@echo "Building $(PROGRAM); the first time takes a few minutes."
	go build -o $(PROGRAM) .

# macOS and Windows always have a display.
DISPLAY_FOUND := $(DISPLAY)$(WAYLAND_DISPLAY)$(filter Darwin MINGW% MSYS%,$(shell uname -s))

ifeq ($(DISPLAY_FOUND),)
run: demo
	@echo "There is no display, so the demo study ran in place of the window."
else
run: build
	$(PROGRAM)
endif

demo: build
	rm -rf build/demo
	$(PROGRAM) demo --out build/demo/faces
	$(PROGRAM) detect build/demo/faces --labels AU1,AU4,AU6,AU12,AU25 --delta --out build/demo/results
	@echo "The figures are in $(CURDIR)/build/demo/results"

test:
	@$(SETUP) test
	go test ./...
	go test -tags purego ./engine/kernel/...

lint:
	@$(SETUP) build
	golangci-lint run ./...

clean:
	rm -rf build
