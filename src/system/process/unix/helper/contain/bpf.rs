//! Assembles seccomp programs. The usual crate gives a filter one action for all its rules and
//! has no range test, and both are needed here.

use std::ffi::{c_int, c_long};
use std::io;

use libc::{
    BPF_ABS, BPF_ALU, BPF_AND, BPF_JEQ, BPF_JGT, BPF_JMP, BPF_K, BPF_LD, BPF_RET, BPF_W,
    sock_filter,
};

use crate::system::process::unix::helper::calls::checked;

pub type Instruction = sock_filter;

pub const ALLOW: Instruction = statement(BPF_RET | BPF_K, libc::SECCOMP_RET_ALLOW);
pub const KILL: Instruction = statement(BPF_RET | BPF_K, libc::SECCOMP_RET_KILL_PROCESS);
pub const LOAD_NUMBER: Instruction = load(0);
pub const LOAD_ARCHITECTURE: Instruction = load(4);

const fn statement(code: u32, k: u32) -> Instruction {
    Instruction { code: code as u16, jt: 0, jf: 0, k }
}

const fn load(offset: u32) -> Instruction {
    statement(BPF_LD | BPF_W | BPF_ABS, offset)
}

/// The low half of an argument, on a little-endian CPU.
pub const fn load_argument(index: u32) -> Instruction {
    load(16 + 8 * index)
}

pub const fn fail(errno: c_int) -> Instruction {
    statement(BPF_RET | BPF_K, libc::SECCOMP_RET_ERRNO | errno as u32)
}

/// Skips `equal` instructions if the loaded value is `value`, and otherwise `unequal`.
pub const fn skip(value: u32, equal: u8, unequal: u8) -> Instruction {
    Instruction { code: (BPF_JMP | BPF_JEQ | BPF_K) as u16, jt: equal, jf: unequal, k: value }
}

/// Takes `action` if the loaded value is above `value`.
pub const fn if_above(value: u32, action: Instruction) -> [Instruction; 2] {
    [Instruction { code: (BPF_JMP | BPF_JGT | BPF_K) as u16, jt: 0, jf: 1, k: value }, action]
}

/// Takes `action` if an argument, under `mask`, is one of `values`.
pub fn if_argument(index: u32, mask: u32, values: &[u32], action: Instruction) -> Vec<Instruction> {
    let tests = values.iter().flat_map(|&value| [skip(value, 0, 1), action]);
    [load_argument(index), statement(BPF_ALU | BPF_AND | BPF_K, mask)]
        .into_iter()
        .chain(tests)
        .collect()
}

/// Allows the call if all 64 bits of an argument are `value`.
pub fn allow_if_whole(index: u32, value: u64) -> Vec<Instruction> {
    let high = load(20 + 8 * index);
    vec![
        load_argument(index),
        skip(value as u32, 0, 3),
        high,
        skip((value >> 32) as u32, 0, 1),
        ALLOW,
    ]
}

/// With the call's number loaded: runs `tests` on the call `number`, and then takes `otherwise`.
pub fn on_call(number: c_long, tests: &[Instruction], otherwise: Instruction) -> Vec<Instruction> {
    [&[skip(number as u32, 0, tests.len() as u8 + 1)], tests, &[otherwise]].concat()
}

pub fn bytes(Instruction { code, jt, jf, k }: Instruction) -> Vec<u8> {
    [&code.to_ne_bytes()[..], &[jt, jf], &k.to_ne_bytes()].concat()
}

pub fn install(program: &[Instruction]) -> io::Result<()> {
    let program =
        libc::sock_fprog { len: program.len() as u16, filter: program.as_ptr().cast_mut() };
    // Kernels before 5.16 otherwise slow every filtered process with a Spectre mitigation.
    let flags = libc::SECCOMP_FILTER_FLAG_SPEC_ALLOW;
    // SAFETY: the kernel only reads the program, which outlives the call.
    checked(unsafe {
        libc::syscall(libc::SYS_seccomp, libc::SECCOMP_SET_MODE_FILTER, flags, &program)
    })
    .map(drop)
}
