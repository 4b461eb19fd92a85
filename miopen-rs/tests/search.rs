//! How a plan chooses among the solutions of a fake MIOpen. Each test has a batch size of its own,
//! since winners last for the process.

use fake_miopen::{Calls, Flaw, NAIVE, Solution, install, take_calls};
use miopen_rs::miopen_sys::miopenConvAlgorithm_t as Algorithm;
use miopen_rs::{Convolution, FilterDescriptor, Handle, Search, TensorDescriptor};

const VERSION: [usize; 3] = [3, 5, 1];

/// The solution of each direction's plan, made with a new handle.
fn plan(target: &str, batch: usize, search: Search, workspace_limit: usize) -> [u64; 3] {
    let mut handle = Handle::new(&fake_miopen::stream(target)).unwrap();
    handle.set_workspace_limit(workspace_limit);
    let input = TensorDescriptor::<f32>::new([batch, 2, 4, 4]).unwrap();
    let conv = Convolution::new(input, FilterDescriptor::new([3, 2, 3, 3]).unwrap()).search(search);
    let solutions = [
        handle.plan_forward(&conv).unwrap().solution(),
        handle.plan_backward_data(&conv).unwrap().solution(),
        handle.plan_backward_weights(&conv).unwrap().solution(),
    ];
    assert_eq!(handle.stream().device().memory_statistics().in_use, 0, "a search keeps memory");
    solutions
}

fn has_touched(calls: &Calls, ids: &[u64]) -> bool {
    calls.compiled.iter().chain(&calls.ran).any(|id| ids.contains(id))
}

#[test]
fn the_fastest_wins_and_the_naive_solutions_are_neither_timed_nor_preferred() {
    let naive = NAIVE.map(|id| Solution::new(id, 1.0));
    install(VERSION, &[&naive[..], &[Solution::new(1, 9.0), Solution::new(2, 3.0)]].concat());
    assert_eq!(plan("gfx906", 1, Search::Immediate, 0), [1; 3]);
    assert_eq!(take_calls(), Calls { was_loaded: true, compiled: vec![1; 3], ran: vec![] });
    assert_eq!(plan("gfx906", 1, Search::Find, 0), [2; 3]);
    assert!(!has_touched(&take_calls(), &NAIVE));
}

#[test]
fn a_solution_that_fails_costs_only_itself_and_the_naive_one_comes_last() {
    let failing = [(1, Flaw::DoesNotCompile), (2, Flaw::DoesNotRun)]
        .map(|(id, flaw)| Solution::new(id, 1.0).with(flaw));
    install(VERSION, &failing);
    assert_eq!(plan("gfx906", 2, Search::Find, 0), NAIVE);
    assert!(!take_calls().ran.iter().any(|id| NAIVE.contains(id)));
    install(VERSION, &[&failing[..], &[Solution::new(3, 9.0), Solution::new(4, 8.0)]].concat());
    assert_eq!(plan("gfx906", 2, Search::Find, 0), [4; 3]);
}

#[test]
fn a_gfx8_card_is_searched_without_rocblas() {
    let gemm =
        Solution { algorithm: Algorithm::miopenConvolutionAlgoGEMM, ..Solution::new(1, 1.0) };
    install(VERSION, &[gemm, Solution::new(2, 9.0), Solution::new(3, 5.0)]);
    assert_eq!(plan("gfx803", 3, Search::Find, 0), [3; 3]);
    assert!(!has_touched(&take_calls(), &[1]));
    assert_eq!(plan("gfx906", 3, Search::Find, 0), [1; 3]);
}

#[test]
fn with_no_room_to_search_miopens_order_decides_and_nothing_is_stored() {
    let greedy = Solution { workspace: 1 << 50, ..Solution::new(3, 1.0) };
    install(VERSION, &[Solution::new(1, 9.0), Solution::new(2, 5.0), greedy]);
    assert_eq!(plan("gfx906", 4, Search::Find, usize::MAX), [1; 3]);
    install(VERSION, &[Solution::new(1, 9.0), Solution::new(2, 5.0)]);
    assert_eq!(plan("gfx906", 4, Search::Find, usize::MAX), [2; 3]);
}

#[test]
fn a_search_that_a_limit_narrows_is_obeyed_and_kept_for_later_processes() {
    let needing = |workspace, solution| Solution { workspace, ..solution };
    let solutions = [
        needing(1025, Solution::new(1, 1.0)),
        Solution::new(2, 9.0),
        needing(1024, Solution::new(3, 5.0)),
    ];
    install(VERSION, &solutions);
    match test_support::role_among(&["search", "read"]) {
        Some("search") => {
            assert_eq!(plan("gfx906", 5, Search::Find, 1024), [3; 3]);
            assert!(!has_touched(&take_calls(), &[1]));
        }
        Some(_) => {
            for search in [Search::Find, Search::Immediate] {
                assert_eq!(plan("gfx906", 5, search, 1024), [3; 3]);
                assert_eq!(take_calls().ran, []);
            }
            assert_eq!(plan("gfx906", 5, Search::Find, 1025), [1; 3], "another limit");
            install(VERSION, &solutions[..2]);
            assert_eq!(plan("gfx906", 5, Search::Immediate, 1024), [2; 3], "no longer listed");
            install([3, 6, 0], &solutions);
            assert_eq!(plan("gfx906", 5, Search::Immediate, 1024), [2; 3], "another MIOpen");
        }
        None => {}
    }
}

#[test]
fn a_call_that_fails_is_made_again_after_a_trim_if_the_cache_fills_the_device() {
    const MIB: usize = 1 << 20;
    install(VERSION, &[Solution::new(1, 1.0).with(Flaw::DoesNotCompile)]);
    for (cached, attempts, left) in [(MIB, 1, MIB), (3 * MIB, 2, 0)] {
        let simulated = hip_sim::Options::new().memory(4 * MIB).device("gfx906").unwrap();
        let stream = fake_miopen::stream_on(&simulated);
        stream.device().set_cache_limit(usize::MAX).unwrap();
        drop(stream.zeros::<u8>(cached).unwrap());

        let input = TensorDescriptor::<f32>::new([100, 2, 4, 4]).unwrap();
        let conv = Convolution::new(input, FilterDescriptor::new([3, 2, 3, 3]).unwrap());
        Handle::new(&stream).unwrap().plan_forward(&conv.search(Search::Immediate)).unwrap();
        assert_eq!(take_calls().compiled.iter().filter(|&&id| id == 1).count(), attempts);
        assert_eq!(stream.device().memory_statistics().cached, left);
    }
}
