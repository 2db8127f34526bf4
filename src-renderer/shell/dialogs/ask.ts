import { useDialogs } from '../../stores/dialogs';
import QuestionDialog from './QuestionDialog.vue';

/** The first answer is the default. Cancel gives nothing. */
export function ask<const Answer extends string>(
  title: string,
  message: string,
  answers: readonly Answer[],
): Promise<Answer | undefined> {
  return useDialogs().show<Answer>(QuestionDialog, { title, message, answers });
}
