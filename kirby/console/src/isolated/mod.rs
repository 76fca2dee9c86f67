//! A console in a process of its own, which may crash, hang or print without harm to ours.

mod process;
mod server;
mod wire;

use std::process::Command;

use framelab_guest::{Keys, Picture};

pub use server::serve;

use crate::{Console, ConsoleError, CpuOptions, Framing};
use process::Process;
use wire::Request;

/// The time limit for a step: hundreds of times what a frame of any game takes.
const STEP_SECONDS: u32 = 5;
/// The time limit for loading: enough for the largest cartridge, from a slow disk.
const LOAD_SECONDS: u32 = 30;

/// Passes every call to a process that is running [`serve`].
#[derive(Debug)]
pub struct Isolated {
    name: String,
    process: Process,
    keys: Keys,
}

impl Isolated {
    /// Starts `command`, and waits for it to open its console.
    pub fn start(command: Command) -> Result<Self, ConsoleError> {
        let mut process = Process::start(command)?;
        let name = String::from_utf8_lossy(&process.ask(&Request::Name, LOAD_SECONDS)?).into();
        Ok(Self { name, process, keys: Keys::NONE })
    }

    fn fetch(&mut self, request: &Request, into: &mut [u8]) -> Result<(), ConsoleError> {
        let bytes = self.process.ask(request, STEP_SECONDS)?;
        if bytes.len() != into.len() {
            return Err(ConsoleError::Failed("its process gave a garbled answer".to_owned()));
        }
        into.copy_from_slice(&bytes);
        Ok(())
    }
}

impl Console for Isolated {
    fn name(&self) -> &str {
        &self.name
    }

    fn set_cpu(&mut self, wanted: CpuOptions) -> Result<CpuOptions, ConsoleError> {
        let mut granted = [0; 2];
        self.fetch(&Request::Cpu(wanted), &mut granted)?;
        let [recompiler, double_clock] = granted.map(|byte| byte != 0);
        Ok(CpuOptions { recompiler, double_clock })
    }

    fn load(&mut self) -> Result<(), ConsoleError> {
        self.keys = Keys::NONE;
        self.process.ask(&Request::Load, LOAD_SECONDS).map(drop)
    }

    fn set_keys(&mut self, keys: Keys) {
        self.keys = keys;
    }

    fn step(&mut self) -> Result<(), ConsoleError> {
        self.fetch(&Request::Step { keys: self.keys.bits() }, &mut [])
    }

    fn read_ram(&mut self, address: u32, bytes: &mut [u8]) -> Result<(), ConsoleError> {
        self.fetch(&Request::Read { address, length: bytes.len() }, bytes)
    }

    fn write_ram(&mut self, address: u32, bytes: &[u8]) -> Result<(), ConsoleError> {
        self.fetch(&Request::Write { address, bytes: bytes.to_vec() }, &mut [])
    }

    fn read_picture(
        &mut self,
        framing: &Framing,
        picture: &mut Picture,
    ) -> Result<(), ConsoleError> {
        self.fetch(&Request::Picture(framing.clone()), bytemuck::cast_slice_mut(picture))
    }
}
