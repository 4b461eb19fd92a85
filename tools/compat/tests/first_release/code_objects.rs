use hsaco::*;

use crate::{AXPY, Outcome};

#[test]
fn a_target_is_parsed() -> Outcome {
    let target: Target = "gfx90a:sramecc+:xnack-".parse()?;
    let version: [u32; 3] = [target.major(), target.minor(), target.stepping()];
    assert_eq!((target.processor(), version), (String::from("gfx90a"), [9, 0, 10]));
    assert_eq!((target.sramecc(), target.xnack()), (Some(true), Some(false)));
    assert_eq!((target.is_generic(), &*target.to_string()), (false, "gfx90a:sramecc+:xnack-"));
    assert_eq!("sm_80".parse::<Target>().unwrap_err().kind(), ErrorKind::InvalidTarget);
    Ok(())
}

#[test]
fn a_code_object_is_chosen_and_read() -> Outcome {
    let (rx_580, hip) = ("gfx803".parse()?, HipVersion::new(5, 7));
    let object: CodeObject = choose(&[AXPY], rx_580, hip)?;
    assert_eq!((object.target(), object.version(), object.bytes()), (rx_580, 4u32, AXPY));
    let error: Error = CodeObject::parse(AXPY)?.check_runs_on("gfx906".parse()?, hip).unwrap_err();
    assert_eq!(error.kind(), ErrorKind::WrongTarget);

    let kernel: &Kernel = object.kernel("reverse").unwrap();
    assert!(object.kernels().iter().any(|each| each.name() == kernel.name()));
    let sizes: [u32; 4] =
        [kernel.lds_size(), kernel.scratch_size(), kernel.wave_size(), kernel.max_workgroup_size()];
    assert_eq!(sizes, [256, 0, 64, 64]);
    let _: ([u32; 2], usize, Option<[u32; 3]>) = (
        [kernel.vgpr_count(), kernel.sgpr_count()],
        kernel.kernarg_size(),
        kernel.required_workgroup_size(),
    );
    let values: &Argument = &kernel.arguments()[0];
    assert_eq!((values.offset(), values.size()), (0usize, 8usize));
    assert_eq!((values.kind(), values.is_hidden()), (ValueKind::GlobalBuffer, false));
    let _: (Option<&str>, Option<Access>) = (values.name(), values.actual_access());

    assert!(!Bundle::is_bundle(AXPY));
    assert!(Bundle::parse(AXPY).map(|bundle| bundle.images().map(<[u8]>::len).count()).is_err());
    Ok(())
}
