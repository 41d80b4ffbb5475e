#include <cstdio>
#include <cstdlib>
#include <iostream>
#include <iterator>
#include <queue>
#include <string>
#include <vector>

namespace {

// The rules of the problem. The axes are level, row and column.
{{constants}}

std::string text;
std::size_t position = 0;

void require(bool holds, const char *cause) {
    if (holds) return;
    int line = 1;
    for (std::size_t i = 0; i < position; i++) line += text[i] == '\n';
    std::fprintf(stderr, "line %d: %s\n", line, cause);
    std::exit(43);
}

bool accept(const std::string &expected) {
    if (text.compare(position, expected.size(), expected) != 0) return false;
    position += expected.size();
    return true;
}

void expect(const std::string &expected) { require(accept(expected), "unexpected text, space or line end"); }

long long read_number(long long least, long long most) {
    long long number = 0;
    int digits = 0;
    for (; position < text.size() && text[position] >= '0' && text[position] <= '9'; digits++) {
        require(digits == 0 || number > 0, "a number has a leading zero");
        number = 10 * number + text[position++] - '0';
        require(number <= most, "a number is too large");
    }
    require(digits > 0, "expected a number");
    require(number >= least, "a number is too small");
    return number;
}

// A number of a maze may be given in several ways, which must agree.
const int kUnknown = -1;

void settle(int &known, int value) {
    require(known == kUnknown || known == value, "a side or an end is given twice, and not the same");
    known = value;
}

struct Maze {
    int side[3] = {kUnknown, kUnknown, kUnknown};
    int start[3] = {kUnknown, kUnknown, kUnknown}, exit[3] = {kUnknown, kUnknown, kUnknown};
    std::vector<bool> open;

    int index(const int at[3]) const { return (at[0] * side[1] + at[1]) * side[2] + at[2]; }
    int coordinate(int cell, int axis) const { return cell / stride(axis) % side[axis]; }
    int stride(int axis) const { return axis == 2 ? 1 : side[axis + 1] * stride(axis + 1); }

    void read_side(int axis) {
        settle(side[axis], read_number(kLeast[axis], kMost[axis]));
        for (int other = kFirstAxis; kSquare && axis >= kFirstAxis && other < 3; other++) settle(side[other], side[axis]);
    }

    void read_coordinate(int (&end)[3], int axis) { settle(end[axis], read_number(kOrigin, kMost[axis] - 1 + kOrigin) - kOrigin); }

    bool accept_end(const std::string &letter, int (&end)[3], int &count) {
        if (letter.empty() || !accept(letter)) return false;
        require(++count == 1, "there is a second start or exit");
        for (int axis = 0; axis < 3; axis++) settle(end[axis], coordinate(open.size(), axis));
        return true;
    }

    void read_grid() {
        for (int axis = 0; axis < 3; axis++) {
            if (side[axis] == kUnknown) side[axis] = kLeast[axis];
        }
        int starts = 0, exits = 0;
        for (int level = 0; level < side[0]; level++) {
            for (int row = 0; row < side[1]; row++) {
                if (row > 0 || level > 0) expect(row == 0 ? kBetweenLevels : "\n");
                for (int column = 0; column < side[2]; column++) {
                    if (column > 0) expect(kSeparator);
                    bool is_open = accept(kOpen) || accept_end(kStart, start, starts) || accept_end(kExit, exit, exits);
                    require(is_open || accept(kRock), "expected a cell");
                    open.push_back(is_open);
                }
            }
        }
        expect(kAfterGrid);
        require((kStart.empty() || starts == 1) && (kExit.empty() || exits == 1), "the start or the exit is missing");
    }

    void place_ends() {
        for (int axis = 0; axis < 3; axis++) {
            if (kCorners || side[axis] == 1) {
                settle(start[axis], 0);
                settle(exit[axis], side[axis] - 1);
            }
            require(start[axis] < side[axis] && exit[axis] < side[axis], "an end is outside the grid");
        }
        require(open[index(start)] && open[index(exit)], "an end is on rock");
    }

    void read() {
{{read case}}
        place_ends();
    }

    // Searches breadth first. Returns -1 if there is no route.
    int least_moves() const {
        std::vector<int> moves(open.size(), -1);
        std::queue<int> queue;
        moves[index(start)] = 0;
        for (queue.push(index(start)); !queue.empty(); queue.pop()) {
            for (int move = 0; move < 6; move++) {
                int axis = move / 2, step = move % 2 ? 1 : -1, to = coordinate(queue.front(), axis) + step;
                int next = queue.front() + step * stride(axis);
                if (to < 0 || to >= side[axis] || !open[next] || moves[next] >= 0) continue;
                moves[next] = moves[queue.front()] + 1;
                queue.push(next);
            }
        }
        return moves[index(exit)];
    }
};

// Reads the whole input, and calls use with each maze and its number.
void for_each_maze(void (*use)(const Maze &, int)) {
    text.assign(std::istreambuf_iterator<char>(std::cin), std::istreambuf_iterator<char>());
    long long count = -1;
    if (kCounted) {
        count = read_number(1, kMaxCases);
        expect("\n");
    }
    int number = 0;
    do {
        require(++number <= kMaxCases, "there are too many cases");
        Maze maze;
        maze.read();
        use(maze, number);
    } while (kCounted ? number < count : kTerminator.empty() ? position < text.size() : !accept(kTerminator));
    require(position == text.size(), "the file goes on after its end");
}
